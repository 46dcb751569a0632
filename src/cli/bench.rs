use super::Exit;
use super::console::Output;
use crate::Error;
use crate::report::{Cell, Table, row};
use crate::study::{self, Lap};

#[derive(clap::Args)]
#[command(after_help = "It uses one thread and no store. The signature changes only when play does.

Example:
  evenmatch bench")]
pub struct Args {
    /// Has no effect, and lets a script give the same options to every command
    #[arg(long, hide = true)]
    threads: Option<u16>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    args.output.check(&["bench"])?;
    let bench = study::bench()?;
    let line = |lap: &Lap| {
        let speed = lap.count as f64 / lap.time.as_secs_f64().max(1e-9);
        row![lap.rules, lap.work, lap.count, lap.unit, speed as u64, Cell::Number(speed / 1e6, 3), &bench.signature]
    };
    let columns = "rules,work,count,unit,per_second,millions_per_second,signature";
    let table = Table::new("bench", columns, bench.laps.iter().map(line));
    let speeds = table.view("rules,work,count,unit,millions_per_second").text();
    args.output.finish(&[table], || format!("Signature: {}\n\n{speeds}", bench.signature))
}
