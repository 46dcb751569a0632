use crate::input::{Fault, Faults};
use std::path::{Path, PathBuf};

/// Why a job could not be done. Its text names the place and the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The rules, missions, bots or options are faulty.
    #[error(transparent)]
    Input(#[from] Faults),
    /// A file or folder could not be written.
    #[error("{}", Fault::new(format!("cannot write {}: {source}", path.display()), "check the path, its permissions and the free space"))]
    Write { path: PathBuf, source: std::io::Error },
}

impl Error {
    pub(crate) fn writing(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |source| Self::Write { path: path.to_owned(), source }
    }

    pub(crate) fn input(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Fault::new(problem, remedy).into()
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.into())
    }
}
