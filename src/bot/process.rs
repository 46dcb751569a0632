//! A child process that can never block us: threads do its reading and writing.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

const LONGEST_LINE: u64 = 1 << 16;
/// More output than this before an answer is a flood.
const MOST_OUTPUT: usize = 8 << 20;

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> std::io::Result<Self> {
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((input, to_write), (read, output)) = (channel::<String>(), sync_channel(256));
        let process = Self { child, input, output };
        let (mut stdin, stdout) = pipes.ok_or(std::io::ErrorKind::BrokenPipe)?;
        std::thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        std::thread::Builder::new().spawn(move || {
            let (mut reader, mut line) = (BufReader::new(stdout), Vec::new());
            while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && read.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(process)
    }

    /// Sends lines, and returns the first line that starts with the word `answer`. `overhear` gets the others.
    pub fn ask(
        &self,
        lines: String,
        answer: &str,
        patience: Duration,
        mut overhear: impl FnMut(&str),
    ) -> Result<String, &'static str> {
        let deadline = Instant::now() + patience;
        self.input.send(lines).map_err(|_| "it crashed")?;
        let mut heard = 0;
        while heard < MOST_OUTPUT {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            let line = left.and_then(|left| self.output.recv_timeout(left)).map_err(|error| match error {
                RecvTimeoutError::Timeout => "it did not answer in time",
                RecvTimeoutError::Disconnected => "it crashed",
            })?;
            if line.split_whitespace().next() == Some(answer) {
                return Ok(line);
            }
            overhear(&line);
            heard += line.len().max(32);
        }
        Err("it flooded its output")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have died already, and then there is nothing to do.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
