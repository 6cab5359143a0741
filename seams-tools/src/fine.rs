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
    /// let legal = Tables::load("legal")?;
    /// assert_eq!(legal.fine().unwrap().splitter().fingerprint(), legal.splitter().fingerprint());
    /// # Ok::<(), seams_tools::Faults>(())
    /// ```
    pub fn fine(&self) -> Option<Self> {
        match self.built_in {
            Some(spec) if spec.is_fine() => return Some(self.clone()),
            Some(spec) if !spec.is_base => return Self::load(spec.fine?).ok(),
            _ => {}
        }
        let mut chain = self.spec()?.chain();
        let mut bases = chain.iter().filter_map(|(_, text)| built_in::ALL.iter().find(|it| it.text == text));
        let base = bases.find_map(|base| base.fine).unwrap_or("fine");
        // The first name is never looked up, since the chain supplies that file.
        chain.insert(0, ("fine form".into(), format!("format = 2\nextends = ['spec.toml', '{base}']")));
        Self::compile(Spec::from_chain(&chain).ok()?).ok()
    }
}
