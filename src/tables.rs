//! A splitter that owns its tables.

use std::format;
use std::path::Path;
use std::string::String;
use std::sync::Arc;

use seams_codegen::Compiled;
use seams_runtime::Splitter;
use seams_spec::built_in;
use seams_spec::{Analysis, Faults, Spec};

use crate::catalog::BuiltIn;

/// The tables of one spec, built in or compiled just now. Clones share them.
///
/// ```
/// let tables = seams::Tables::load("english-fine")?;
/// assert_eq!(tables.splitter().sentences("“Stop! Go back.”").count(), 2);
/// # Ok::<(), seams::Faults>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tables {
    owner: Owner,
    /// What was asked for, if that was built in. Without its Cargo feature it is compiled even so.
    built_in: Option<&'static built_in::BuiltIn>,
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
        match built_in.and_then(|spec| BuiltIn::find(spec.name)) {
            Some(spec) => Ok(Self { owner: Owner::Library(spec.splitter()), built_in }),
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

    /// The same rules, but with sentences that end inside speech and brackets too, as chunks need.
    ///
    /// For a built-in `X` that is `X-fine`. A spec of the user's is laid over the fine form of the language
    /// that it extends, or else over `fine`, and is proved again. `None` if that makes no spec, as for format 1.
    ///
    /// ```
    /// use seams::{Spec, Tables};
    ///
    /// let spec = Spec::parse("mine", "format = 2\nextends = 'english'\nadd.words.title = 'Zq'")?;
    /// let fine = Tables::compile(spec)?.fine().unwrap();
    /// assert_eq!(fine.splitter().sentences("“Ask Zq. Hale. He knows.”").count(), 2);
    /// assert!(Tables::load("classic")?.fine().is_none());
    /// let legal = Tables::load("legal")?;
    /// assert_eq!(legal.fine().unwrap().splitter().fingerprint(), legal.splitter().fingerprint());
    /// # Ok::<(), seams::Faults>(())
    /// ```
    pub fn fine(&self) -> Option<Self> {
        match self.built_in {
            Some(spec) if spec.is_fine() => return Some(self.clone()),
            Some(spec) if !spec.is_base => return Self::load(spec.fine?).ok(),
            _ => {}
        }
        let mut chain = self.spec()?.chain();
        let base = bases(&chain).find_map(|base| base.fine).unwrap_or("fine");
        // The first name is never looked up, since the chain supplies that file.
        chain.insert(0, ("fine form".into(), format!("format = 2\nextends = ['spec.toml', '{base}']")));
        // What the spec promises of speech need not hold in this form.
        Self::compile(Analysis::from_chain(&chain).into_runnable().ok()?).ok()
    }

    /// The built-in spec that they are, or else the nearest that they extend. A base such as `prose` is none.
    ///
    /// ```
    /// let spec = seams::Spec::parse("mine", "format = 2\nextends = 'english'")?;
    /// assert_eq!(seams::Tables::compile(spec)?.base().unwrap().code(), Some("en"));
    /// # Ok::<(), seams::Faults>(())
    /// ```
    pub fn base(&self) -> Option<BuiltIn> {
        let chain = self.spec().map(Spec::chain).unwrap_or_default();
        self.built_in.into_iter().chain(bases(&chain)).find_map(|base| BuiltIn::find(base.name))
    }

    /// The spec that they were compiled from, unless they are built in.
    pub fn spec(&self) -> Option<&Spec> {
        match &self.owner {
            Owner::Library(_) => None,
            Owner::Compiled(owned) => Some(&owned.0),
        }
    }
}

/// The built-in specs in `chain`, the nearest first.
fn bases(chain: &[(String, String)]) -> impl Iterator<Item = &'static built_in::BuiltIn> {
    chain.iter().filter_map(|(_, text)| built_in::ALL.iter().find(|it| it.text == text))
}
