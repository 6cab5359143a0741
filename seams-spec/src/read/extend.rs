//! Lays each file of a spec over those that it extends.

use std::collections::BTreeSet;

use super::document::{Document, Public, Removals};
use super::limits;
use super::load::Files;
use super::names::{Named, Names};
use super::parts::{Parts, RuleDocument};
use crate::fault::{Code, Fault, abridged, record};
use crate::layers::Layers;
use crate::model::{Replacement, Sort};
use crate::source::{SourceId, Span, Text};

/// The parts that the file `top` has, when it is made of the files that are `wanted`.
pub(super) fn merge(
    files: &Files,
    top: SourceId,
    wanted: impl Fn(SourceId) -> bool,
) -> Result<Parts, Vec<Fault>> {
    let layers = &files.layers;
    let (mut parts, mut names) = (Parts::default(), Names::new(layers));
    let mut taken_out = Vec::new();
    for (id, document) in files.documents.iter().filter(|(id, _)| wanted(*id)) {
        // Laying one file over another takes time for each two of their names.
        within_limits(&document.parts)?;
        names.file = *id;
        parts.apply(document.clone(), &mut names, &mut taken_out);
        within_limits(&parts)?;
    }
    parts.drop_shadowed_lists(layers);
    let (private, faults) = names.finish();
    if faults.is_empty() { Ok(Parts { private, top, ..parts }) } else { Err(faults) }
}

fn within_limits(parts: &Parts) -> Result<(), Vec<Fault>> {
    let faults = limits::check(parts);
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}

/// Entries that a file took out, each with its list.
type TakenOut = Vec<(String, Text)>;

impl Parts {
    /// Removes, then replaces, then adds.
    fn apply(&mut self, document: Document, names: &mut Names<'_>, taken_out: &mut TakenOut) {
        let Document { parts, add, remove, public, afresh, .. } = document;
        (self.spelling, self.has_lasting_states) = (parts.spelling, parts.has_lasting_states);
        self.remove(remove, names, taken_out);
        if let Some(public) = &public {
            self.hide(&parts, public, names);
            self.offered.extend(public.lists.iter().chain(&public.kinds).chain(&public.shapes).cloned());
        }
        names.replace_key("marks", &mut self.marks, parts.marks);
        names.replace_key("tokens.word", &mut self.word_classes, parts.word_classes);
        names.replace_key("tokens.whitespace", &mut self.whitespace_classes, parts.whitespace_classes);
        names.replace("class", &mut self.classes, parts.classes);
        names.replace("shape", &mut self.shapes, parts.shapes);
        for (sort, old, new) in
            [(Sort::List, &self.words, &parts.words), (Sort::Kind, &self.kinds, &parts.kinds)]
        {
            let unasked = new.iter().filter(|(name, _)| !afresh.contains(&name.value));
            self.replacements.extend(unasked.filter_map(|part| replacement(sort, old, part, names)));
        }
        names.replace_lists("word list", &mut self.words, parts.words);
        names.replace_lists("kind", &mut self.kinds, parts.kinds);
        names.replace("pair", &mut self.pairs, parts.pairs);
        names.replace("state", &mut self.states, parts.states);
        names.replace("group", &mut self.groups, parts.groups);
        parts.rules.into_iter().for_each(|(name, rule)| self.replace_rule(name, rule, names));
        // A law takes the place of none, whatever it is called: only a waiver ends a promise.
        self.laws.extend(parts.laws);
        self.examples.extend(parts.examples);
        self.waivers.extend(parts.waivers);
        if !add.marks.is_empty() {
            self.marks.get_or_insert_default().extend(add.marks);
        }
        check_put_back(&add.words, taken_out, names);
        append("word list", &mut self.words, add.words, names);
        append("kind", &mut self.kinds, add.kinds, names);
    }

    /// A release may bring a list for later stages, whose name a stored spec has given to something else.
    fn drop_shadowed_lists(&mut self, layers: &Layers) {
        let is_built_in = |text: &Text| layers.is_built_in(text.span.source);
        let others = self.classes.iter().chain(&self.shapes).map(|(name, _)| name);
        let mut shadowed: BTreeSet<String> = (others.chain(self.kinds.iter().map(|(name, _)| name)))
            .filter(|name| !is_built_in(name))
            .map(|name| name.value.clone())
            .collect();
        for pattern in self.patterns().filter(|pattern| is_built_in(pattern)) {
            let words = pattern.value.split(|char: char| !char.is_alphanumeric() && !"-_".contains(char));
            words.for_each(|word| _ = shadowed.remove(word));
        }
        self.words.retain(|(name, _)| !is_built_in(name) || !shadowed.contains(&name.value));
    }

    /// Keeps to their file the names that it brings in and does not publish.
    fn hide(&self, own: &Self, public: &Public, names: &mut Names<'_>) {
        names.hide("shape", &self.shapes, &own.shapes, &public.shapes);
        names.hide("word list", &self.words, &own.words, &public.lists);
        names.hide("kind", &self.kinds, &own.kinds, &public.kinds);
        names.hide("rule", &self.rules, &own.rules, &public.rules);
    }

    fn remove(&mut self, remove: Removals, names: &mut Names<'_>, taken_out: &mut TakenOut) {
        let entries = remove.words.iter().flat_map(|(_, entries)| entries);
        self.removals.extend(remove.rules.iter().chain(&remove.pairs).chain(entries).cloned());
        names.delete("class", &mut self.classes, &remove.classes);
        names.delete("shape", &mut self.shapes, &remove.shapes);
        names.delete("word list", &mut self.words, &remove.lists);
        names.delete("kind", &mut self.kinds, &remove.kinds);
        names.delete("pair", &mut self.pairs, &remove.pairs);
        names.delete("state", &mut self.states, &remove.states);
        names.delete("group", &mut self.groups, &remove.groups);
        let removed = names.delete("rule", &mut self.rules, &remove.rules);
        removed.iter().for_each(|(name, rule)| self.keep_examples(name, rule));
        self.removed_rules.extend(removed);
        for (name, words) in remove.words {
            if let Some(index) = names.find("word list", &self.words, &name) {
                delete_words(&name, &mut self.words[index].1, &words, names, taken_out);
                taken_out.extend(words.into_iter().map(|word| (name.value.clone(), word)));
            }
        }
    }

    fn replace_rule(&mut self, name: Text, mut rule: RuleDocument, names: &mut Names<'_>) {
        let index = if rule.amend {
            names.find("rule", &self.rules, &name)
        } else {
            names.replaced(&self.rules, &name)
        };
        let Some(index) = index else {
            names.introduce("rule", &name);
            return self.rules.push((name, rule));
        };
        let (old_name, old_rule) = self.rules.remove(index);
        if old_name.span.source == name.span.source {
            let fault = Fault::new(Code::Name, format!("two rules are called `{}`", abridged(&name.value)));
            names
                .faults
                .push(fault.at(name.span, "the second").at(old_name.span, "the first").cure("rename one"));
        } else {
            names.supersede("rule", &old_name, &name);
        }
        if !rule.amend || rule.examples.is_some() {
            self.keep_examples(&old_name, &old_rule);
        }
        // It keeps its place among the layers, unless it now overrides them.
        if rule.overrides.is_none() {
            rule.layer = old_rule.layer;
        }
        self.rules.insert(index, (name, if rule.amend { rule.over(old_rule) } else { rule }));
    }

    /// What a rule's examples promised outlives the rule.
    fn keep_examples(&mut self, name: &Text, rule: &RuleDocument) {
        self.examples.extend(rule.examples.iter().flatten().map(|text| (Some(name.clone()), text.clone())));
    }
}

/// What defining a list or a kind drops from the inherited one of its name, if that is anything.
fn replacement(
    sort: Sort,
    inherited: &Named<Vec<Text>>,
    (name, texts): &(Text, Vec<Text>),
    names: &Names<'_>,
) -> Option<Replacement> {
    let (_, old) = &inherited[names.replaced(inherited, name)?];
    let kept: BTreeSet<&str> = texts.iter().map(|text| text.value.as_str()).collect();
    let is_dropped =
        |it: &&Text| names.layers.outranks(names.file, it.span.source) && !kept.contains(&*it.value);
    let dropped: Vec<Text> = old.iter().filter(is_dropped).cloned().collect();
    (!dropped.is_empty()).then(|| Replacement { sort, name: name.clone(), dropped })
}

fn append(what: &str, named: &mut Named<Vec<Text>>, more: Named<Vec<Text>>, names: &mut Names<'_>) {
    for (name, items) in more {
        if let Some(index) = names.find(what, named, &name) {
            named[index].1.extend(items);
        }
    }
}

fn delete_words(
    name: &Text,
    list: &mut Vec<Text>,
    words: &[Text],
    names: &mut Names<'_>,
    taken_out: &TakenOut,
) {
    let is_beside = |text: &Text| !names.layers.outranks(names.file, text.span.source);
    // Two layers may both take out one entry.
    let gone = taken_out.iter().filter(|(list, word)| *list == name.value && is_beside(word));
    let listed: BTreeSet<&str> = list.iter().chain(gone.map(|(_, word)| word)).map(|it| &*it.value).collect();
    let unwanted: BTreeSet<&str> = words.iter().map(|word| word.value.as_str()).collect();
    let wanted_beside = list.iter().find(|entry| unwanted.contains(&*entry.value) && is_beside(entry));
    names.faults.extend(wanted_beside.map(|entry| clash_of_entries(entry, name.span)));
    for word in words.iter().filter(|word| !listed.contains(word.value.as_str())) {
        let known = listed.iter().copied();
        record(&mut names.faults, || {
            Fault::unknown("word", &word.value, known).at(word.span, "not in that list")
        });
    }
    list.retain(|entry| !unwanted.contains(entry.value.as_str()));
}

/// Refuses an entry that a layer beside this one took out.
fn check_put_back(added: &Named<Vec<Text>>, taken_out: &TakenOut, names: &mut Names<'_>) {
    let (layers, file) = (names.layers, names.file);
    let is_beside = |source| !layers.are_one(file, source) && !layers.outranks(file, source);
    for (list, gone) in taken_out.iter().filter(|(_, gone)| is_beside(gone.span.source)) {
        let mut entries = added.iter().filter(|(name, _)| name.value == *list).flat_map(|(_, it)| it);
        if let Some(entry) = entries.find(|entry| entry.value == gone.value) {
            record(&mut names.faults, || clash_of_entries(entry, gone.span));
        }
    }
}

fn clash_of_entries(added: &Text, removal: Span) -> Fault {
    Fault::new(Code::Clash, format!("one layer adds `{}` and another takes it out", abridged(&added.value)))
        .at(added.span, "added here")
        .at(removal, "taken out here")
        .cure("drop one of the two, or let one layer extend the other")
}
