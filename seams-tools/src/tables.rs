//! A splitter that owns its tables.

use std::path::Path;
use std::sync::Arc;

use seams::Splitter;
use seams_codegen::Compiled;
use seams_spec::built_in::{self, BuiltIn};
use seams_spec::{Faults, Spec};

/// The tables of one spec, built in or compiled just now. Clones share them.
///
/// ```
/// let tables = seams_tools::Tables::load("english-fine")?;
/// assert_eq!(tables.splitter().sentences("“Stop! Go back.”").count(), 2);
/// # Ok::<(), seams_tools::Faults>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tables {
    owner: Owner,
    /// What was asked for, if that was built in. Without its Cargo feature it is compiled even so.
    pub(crate) built_in: Option<&'static BuiltIn>,
}

#[derive(Clone, Debug)]
enum Owner {
    Library(Splitter<'static>),
    Compiled(Arc<(Spec, Compiled)>),
}

impl Tables {
    /// Finds a built-in spec's tables by its name, or else proves and compiles the file at this path.
    ///
    /// # Errors
    /// The faults of the spec.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Faults> {
        let name_or_path = name_or_path.as_ref();
        let built_in = built_in::resolve(name_or_path);
        match built_in.and_then(|spec| seams::built_in(spec.name)) {
            Some(splitter) => Ok(Self { owner: Owner::Library(splitter), built_in }),
            None => Ok(Self { built_in, ..Self::compile(Spec::load(name_or_path)?)? }),
        }
    }

    /// Compiles `spec`.
    ///
    /// # Errors
    /// If the tables would pass a limit of their layout.
    pub fn compile(spec: Spec) -> Result<Self, Faults> {
        let compiled = Compiled::new(&spec)?;
        Ok(Self { owner: Owner::Compiled(Arc::new((spec, compiled))), built_in: None })
    }

    /// A splitter that runs them.
    pub fn splitter(&self) -> Splitter<'_> {
        match &self.owner {
            Owner::Library(splitter) => *splitter,
            Owner::Compiled(owned) => owned.1.splitter(),
        }
    }

    /// The spec that they were compiled from, unless they are built in.
    pub fn spec(&self) -> Option<&Spec> {
        match &self.owner {
            Owner::Library(_) => None,
            Owner::Compiled(owned) => Some(&owned.0),
        }
    }
}
