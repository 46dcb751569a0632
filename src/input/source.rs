use super::{Defect, Fault};
use std::{fs::File, io::Read, ops::Range, path::Path, sync::Arc};

/// A named text: a file, a built-in file or a command-line argument.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(path: &Path, limit_mib: u64) -> Result<Arc<Self>, Fault> {
        let name = path.display().to_string();
        let limit = limit_mib << 20;
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|error| {
            Fault::new(format!("cannot read {name}: {error}"), "check the path and its permissions")
        })?;
        if bytes.len() as u64 > limit {
            return Err(Fault::new(
                format!("{name} is larger than the limit of {limit_mib} MiB"),
                "check that it is the right file, or split it",
            ));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(name, text);
        match source.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
            Some(at) => Err(source.at(at..at).fault("this file is not UTF-8 text", "save it as UTF-8")),
            None => Ok(source),
        }
    }

    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { source: self.clone(), span }
    }

    pub fn whole(self: &Arc<Self>) -> Place {
        self.at(0..self.text.len())
    }
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn fault(&self, problem: impl Into<String>, remedy: impl Into<String>) -> Fault {
        Fault::new(problem, remedy).at(self.clone())
    }

    /// Marks a defect of `text`, the string that stands at this place, perhaps quoted or escaped.
    pub fn fault_within(&self, text: &str, defect: Defect) -> Fault {
        let written = self.source.text.get(self.span.clone()).unwrap_or_default();
        let token = text.get(defect.span.clone()).unwrap_or_default();
        let offset = written.find(text).map(|at| at + defect.span.start).or_else(|| written.find(token));
        let span =
            offset.map_or(self.span.clone(), |offset| self.span.start + offset..self.span.start + offset + token.len());
        self.source.at(span).fault(defect.problem, defect.remedy)
    }
}
