//! The ways in which a command can stop early, and the exit code of each.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use seams_spec::Faults;

use crate::shown::name;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Error {
    /// A fault in the input, the spec or the surroundings.
    Fault(String),
    /// Faults in a spec, which have their own layout.
    Spec(Faults),
    /// A place for output that will take no more, so that going on is pointless.
    Unwritable(String),
    /// Arguments that parse but make no sense.
    Usage(String),
    /// A fault that the user has already been told about.
    Reported,
    /// Whoever reads our output wants no more of it, which is nobody's fault.
    ClosedPipe,
}

impl From<Faults> for Error {
    fn from(faults: Faults) -> Self {
        Self::Spec(faults)
    }
}

impl Error {
    pub(crate) fn fault(message: impl Display) -> Self {
        Self::Fault(message.to_string())
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// A fault in the file at `path`.
    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::Fault(format!("{}: {cause}", name(path)))
    }

    /// A failed write to standard output.
    pub(crate) fn stdout(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Unwritable(format!("cannot write to standard output: {cause}")),
        }
    }

    /// A failed write to the file at `path`.
    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        let message = format!("cannot write {}: {cause}", name(path));
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Unwritable(message),
            _ => Self::Fault(message),
        }
    }

    /// Adds to a fault what the user can do about it.
    pub(crate) fn with_advice(self, advice: &str) -> Self {
        match self {
            Self::Fault(message) => Self::Fault(format!("{message}; {advice}")),
            other => other,
        }
    }

    /// Whether the files after the one that failed are not worth trying.
    pub(crate) fn ends_the_run(&self) -> bool {
        matches!(self, Self::Unwritable(_) | Self::ClosedPipe)
    }

    /// What is left to tell the user, if a line will do.
    pub(crate) fn message(&self) -> Option<&str> {
        match self {
            Self::Fault(message) | Self::Unwritable(message) | Self::Usage(message) => Some(message),
            Self::Spec(_) | Self::Reported | Self::ClosedPipe => None,
        }
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Fault(_) | Self::Spec(_) | Self::Unwritable(_) | Self::Reported => ExitCode::FAILURE,
            Self::Usage(_) => ExitCode::from(2),
        }
    }
}
