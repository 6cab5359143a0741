//! Finds, replaces and deletes named parts for one layer after another, and sees where two clash.

use std::collections::BTreeSet;

use crate::fault::{Code, Fault, abridged, is_plenty};
use crate::layers::Layers;
use crate::source::{SourceId, Span, Text};

/// Named things, in the order written.
pub(super) type Named<T> = Vec<(Text, T)>;

/// The names that their files keep to themselves, by where they are defined.
#[derive(Clone, Default)]
pub(super) struct Private(BTreeSet<Span>);

impl Private {
    pub(super) fn has(&self, name: &Text) -> bool {
        self.0.contains(&name.span)
    }

    fn is_visible(&self, name: &Text, from: SourceId) -> bool {
        name.span.source == from || !self.has(name)
    }

    /// The part that `name` means in the file where it stands: that file's own, before any other.
    pub(super) fn position<T>(&self, named: &[(Text, T)], name: &Text) -> Option<usize> {
        let fits = |it: &Text| it.value == name.value && self.is_visible(it, name.span.source);
        let fitting = named.iter().enumerate().filter(|(_, (it, _))| fits(it));
        fitting.min_by_key(|(_, (it, _))| !self.has(it)).map(|(index, _)| index)
    }

    /// The fault of a name that [`Self::position`] does not find.
    pub(super) fn unknown<T>(&self, what: &str, named: &[(Text, T)], name: &Text) -> Fault {
        let visible = named.iter().map(|(it, _)| it).filter(|it| self.is_visible(it, name.span.source));
        match named.iter().find(|(it, _)| it.value == name.value) {
            Some((hidden, _)) => not_public(name.span, hidden),
            None => Fault::unknown(what, &name.value, visible.map(|it| it.value.as_str())).at(name.span, ""),
        }
    }
}

pub(super) fn not_public(used: Span, defined: &Text) -> Fault {
    Fault::new(Code::Name, format!("`{}` is not public", defined.value))
        .at(used, "")
        .at(defined.span, "its spec keeps this to itself, and may change it")
        .cure("define your own, or use a name from that spec's `public`")
}

/// Two layers that lie side by side and both change one part.
struct Clash {
    what: &'static str,
    first: Span,
    second: Text,
}

pub(super) struct Names<'a> {
    pub layers: &'a Layers,
    /// The file that is being laid over the rest.
    pub file: SourceId,
    pub faults: Vec<Fault>,
    private: Private,
    /// Those that no later layer has settled.
    clashes: Vec<Clash>,
    /// Each part that a layer took out, with what it was.
    deleted: Vec<(&'static str, Text)>,
}

impl<'a> Names<'a> {
    pub(super) fn new(layers: &'a Layers) -> Self {
        Self {
            layers,
            file: SourceId::TOP,
            faults: vec![],
            private: Private::default(),
            clashes: vec![],
            deleted: vec![],
        }
    }

    pub(super) fn finish(mut self) -> (Private, Vec<Fault>) {
        self.faults.extend(self.clashes.into_iter().map(|Clash { what, first, second }| {
            Fault::new(Code::Clash, format!("two layers change the {what} `{}`", abridged(&second.value)))
                .at(second.span, "this one")
                .at(first, "and this one")
                .cure("rename one, use `add` in both, or define it again in a file that extends both")
        }));
        (self.private, self.faults)
    }

    /// A name that is not there is a fault.
    pub(super) fn find<T>(&mut self, what: &str, named: &Named<T>, name: &Text) -> Option<usize> {
        if is_plenty(&self.faults) {
            return None;
        }
        let index = self.private.position(named, name);
        if index.is_none() {
            self.faults.push(self.private.unknown(what, named, name));
        }
        index
    }

    /// The part whose place a definition takes.
    pub(super) fn replaced<T>(&self, named: &[(Text, T)], name: &Text) -> Option<usize> {
        let index = self.private.position(named, name)?;
        (!self.private.has(name) || named[index].0.span.source == self.file).then_some(index)
    }

    /// Makes private each of `own` that is neither inherited nor in `public`.
    pub(super) fn hide<T>(&mut self, what: &str, inherited: &Named<T>, own: &Named<T>, public: &[Text]) {
        for name in public {
            self.find(what, own, name);
        }
        for (name, _) in own.iter().filter(|(name, _)| public.iter().all(|it| it.value != name.value)) {
            let old = self.private.position(inherited, name).map(|index| inherited[index].0.span.source);
            if !old.is_some_and(|old| self.layers.inherits(self.file, old)) {
                self.private.0.insert(name.span);
            }
        }
    }

    pub(super) fn replace<T>(&mut self, what: &'static str, named: &mut Named<T>, new: Named<T>) {
        self.replace_with(what, named, new, |_, _| {});
    }

    /// What a layer beside this one added to a list stays in it.
    pub(super) fn replace_lists(
        &mut self,
        what: &'static str,
        named: &mut Named<Vec<Text>>,
        new: Named<Vec<Text>>,
    ) {
        let (layers, file) = (self.layers, self.file);
        self.replace_with(what, named, new, |new, old| {
            new.extend(old.into_iter().filter(|item| !layers.outranks(file, item.span.source)));
        });
    }

    fn replace_with<T>(
        &mut self,
        what: &'static str,
        named: &mut Named<T>,
        new: Named<T>,
        keep: impl Fn(&mut T, T),
    ) {
        // Keys within one table are distinct, so only those from earlier files need searching.
        let inherited = named.len();
        for part in new {
            let Some(index) = self.replaced(&named[..inherited], &part.0) else {
                self.introduce(what, &part.0);
                named.push(part);
                continue;
            };
            let (old_name, old) = std::mem::replace(&mut named[index], part);
            keep(&mut named[index].1, old);
            self.supersede(what, &old_name, &named[index].0);
        }
    }

    /// As [`Self::replace_lists`], for a key that has no name of the author's.
    pub(super) fn replace_key(&mut self, key: &str, texts: &mut Option<Vec<Text>>, new: Option<Vec<Text>>) {
        let Some(mut new) = new else { return };
        let old = texts.take().unwrap_or_default();
        if let Some((first, second)) = old.first().zip(new.first()) {
            self.supersede("key", first, &Text { value: key.into(), ..second.clone() });
        }
        new.extend(old.into_iter().filter(|item| !self.layers.outranks(self.file, item.span.source)));
        *texts = Some(new);
    }

    /// Notes a part that takes the place of none.
    pub(super) fn introduce(&mut self, what: &'static str, name: &Text) {
        if let Some(first) = self.deleted_beside(what, name) {
            self.clashes.push(Clash { what, first, second: name.clone() });
        }
    }

    /// Where a layer beside this one took out a part.
    fn deleted_beside(&self, what: &str, name: &Text) -> Option<Span> {
        let (_, gone) = self.deleted.iter().rfind(|(sort, it)| *sort == what && it.value == name.value)?;
        (gone.span.source != self.file && !self.layers.outranks(self.file, gone.span.source))
            .then_some(gone.span)
    }

    /// Notes that `new` has taken the place of `old`.
    pub(super) fn supersede(&mut self, what: &'static str, old: &Text, new: &Text) {
        self.settle(what, new);
        if !self.layers.outranks(self.file, old.span.source) {
            self.clashes.push(Clash { what, first: old.span, second: new.clone() });
        }
    }

    fn settle(&mut self, what: &str, name: &Text) {
        let is_over = |span: Span| self.layers.outranks(self.file, span.source);
        self.clashes.retain(|it| {
            !(it.what == what
                && it.second.value == name.value
                && is_over(it.first)
                && is_over(it.second.span))
        });
    }

    /// Gives the parts that were taken out.
    pub(super) fn delete<T>(
        &mut self,
        what: &'static str,
        named: &mut Named<T>,
        unwanted: &[Text],
    ) -> Named<T> {
        let mut deleted = Vec::new();
        for name in unwanted {
            if self.deleted_beside(what, name).is_none()
                && let Some(index) = self.find(what, named, name)
            {
                self.deleted.push((what, name.clone()));
                self.supersede(what, &named[index].0, name);
                deleted.push(named.remove(index));
            }
        }
        deleted
    }
}
