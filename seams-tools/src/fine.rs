//! The fine form of a spec, which also ends sentences inside speech and brackets.

use seams_spec::{Spec, built_in};

use crate::tables::Tables;

impl Tables {
    /// The same rules, but with sentences that end inside speech and brackets too, as chunks need.
    ///
    /// For a built-in `X` that is `X-fine`. A spec of the user's is laid over the fine form of the language
    /// that it extends, or else over `fine`, and is proved again. `None` if that makes no spec, as for format 1.
    ///
    /// ```
    /// use seams_tools::{Spec, Tables};
    ///
    /// let spec = Spec::parse("mine", "format = 2\nextends = 'english'\nadd.words.title = 'Zq'")?;
    /// let fine = Tables::compile(spec)?.fine().unwrap();
    /// assert_eq!(fine.splitter().sentences("“Ask Zq. Hale. He knows.”").count(), 2);
    /// assert!(Tables::load("classic")?.fine().is_none());
    /// # Ok::<(), seams_tools::Faults>(())
    /// ```
    pub fn fine(&self) -> Option<Self> {
        let Some(spec) = self.spec() else {
            let is_this = |name| {
                seams::built_in(name).is_some_and(|it| it.fingerprint() == self.splitter().fingerprint())
            };
            let name = built_in::ALL.iter().map(|spec| spec.name).find(|name| is_this(name))?;
            return Self::load(fine_name(name)?).ok();
        };
        let mut chain = spec.chain();
        let mut bases = chain.iter().filter_map(|(_, text)| built_in::ALL.iter().find(|it| it.text == text));
        let base = bases.find_map(|base| fine_name(base.name)).unwrap_or("fine");
        // The first name is never looked up, since the chain supplies that file.
        chain.insert(0, ("fine form".into(), format!("format = 2\nextends = ['spec.toml', '{base}']")));
        Self::compile(Spec::from_chain(&chain).ok()?).ok()
    }
}

fn fine_name(name: &str) -> Option<&'static str> {
    built_in::find(&format!("{}-fine", name.trim_end_matches("-fine"))).map(|spec| spec.name)
}
