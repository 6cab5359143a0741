//! The ways in which a command can stop early, and the exit code of each.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use seams::Faults;
use seams_batch::{Fault, STDIN};
use seams_text::shown_path as name;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Error {
    /// A fault in the input, the spec or the surroundings.
    Fault(String),
    /// Faults in a spec, which have their own layout.
    Spec(Faults),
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

impl From<seams_batch::Error> for Error {
    fn from(error: seams_batch::Error) -> Self {
        match error.fault {
            Fault::Output(cause) if error.path == Path::new(STDIN) => Self::stdout(cause),
            Fault::NotStats(_) => Self::usage(error),
            _ => Self::fault(error),
        }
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
            _ => Self::Fault(format!("cannot write to standard output: {cause}")),
        }
    }

    /// What is left to tell the user, if a line will do.
    pub(crate) fn message(&self) -> Option<&str> {
        match self {
            Self::Fault(message) | Self::Usage(message) => Some(message),
            Self::Spec(_) | Self::Reported | Self::ClosedPipe => None,
        }
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Fault(_) | Self::Spec(_) | Self::Reported => ExitCode::FAILURE,
            Self::Usage(_) => ExitCode::from(2),
        }
    }
}
