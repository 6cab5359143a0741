//! Follows `extends`, and lays each file over the one that it extends.

use std::collections::BTreeSet;
use std::path::Path;

use super::document::{Document, Named, Parts, Removals, RuleDocument};
use super::limits;
use crate::fault::{Code, Fault, abridged, is_plenty, record};
use crate::source::{MAX_BYTES, Source, SourceId, Text};

const MAX_CHAIN: usize = 16;

/// Reads the first file in `sources` and each that it extends. One that is not next there is added.
pub(crate) fn read_chain(sources: &mut Vec<Source>) -> Result<Parts, Vec<Fault>> {
    let mut chain = Vec::new();
    while let Some(source) = sources.get(chain.len()) {
        let document = Document::parse(SourceId::new(chain.len()), &source.text)?;
        if let Some(base) = &document.extends
            && sources.len() == chain.len() + 1
        {
            sources.push(open_base(sources, base).map_err(|fault| vec![fault.at(base.span, "")])?);
        }
        chain.push(document);
    }
    let (mut parts, mut faults) = (Parts::default(), Vec::new());
    for document in chain.into_iter().rev() {
        // Laying one file over another takes time for each two of their names.
        within_limits(&document.parts)?;
        parts.apply(document, &mut faults);
        within_limits(&parts)?;
    }
    if faults.is_empty() { Ok(parts) } else { Err(faults) }
}

fn within_limits(parts: &Parts) -> Result<(), Vec<Fault>> {
    let faults = limits::check(parts);
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}

fn open_base(sources: &[Source], base: &Text) -> Result<Source, Box<Fault>> {
    let folder = sources.last().and_then(|source| source.path.as_deref()?.parent()).unwrap_or(Path::new(""));
    let source = crate::spec::open(folder, Path::new(&base.value))?;
    let identity = |source: &Source| source.path.as_ref()?.canonicalize().ok();
    if identity(&source)
        .is_some_and(|path| sources.iter().any(|other| identity(other).as_ref() == Some(&path)))
    {
        let fault = Fault::new(Code::Cycle, format!("`{}` extends itself", source.name));
        return Err(fault.cure("extend a built-in spec, or a file that does not lead back here").into());
    }
    let bytes: usize = sources.iter().chain([&source]).map(|source| source.text.len()).sum();
    if sources.len() == MAX_CHAIN || bytes > 2 * MAX_BYTES {
        let message = format!("a chain of `extends` may have at most {MAX_CHAIN} files, of 2 MiB in all");
        return Err(Fault::new(Code::Limit, message).into());
    }
    Ok(source)
}

impl Parts {
    /// Removes, then replaces, then adds.
    fn apply(&mut self, Document { parts, add, remove, .. }: Document, faults: &mut Vec<Fault>) {
        self.remove(remove, faults);
        self.marks = parts.marks.or(self.marks.take());
        self.word_classes = parts.word_classes.or(self.word_classes.take());
        self.whitespace_classes = parts.whitespace_classes.or(self.whitespace_classes.take());
        replace(&mut self.classes, parts.classes);
        replace(&mut self.shapes, parts.shapes);
        replace(&mut self.words, parts.words);
        replace(&mut self.kinds, parts.kinds);
        replace(&mut self.pairs, parts.pairs);
        replace(&mut self.states, parts.states);
        replace(&mut self.groups, parts.groups);
        self.replace_rules(parts.rules, faults);
        if !add.marks.is_empty() {
            self.marks.get_or_insert_default().extend(add.marks);
        }
        append("word list", &mut self.words, add.words, faults);
        append("kind", &mut self.kinds, add.kinds, faults);
    }

    fn remove(&mut self, remove: Removals, faults: &mut Vec<Fault>) {
        delete("class", &mut self.classes, &remove.classes, faults);
        delete("shape", &mut self.shapes, &remove.shapes, faults);
        delete("word list", &mut self.words, &remove.lists, faults);
        delete("kind", &mut self.kinds, &remove.kinds, faults);
        delete("pair", &mut self.pairs, &remove.pairs, faults);
        delete("state", &mut self.states, &remove.states, faults);
        delete("group", &mut self.groups, &remove.groups, faults);
        delete("rule", &mut self.rules, &remove.rules, faults);
        for (name, words) in &remove.words {
            if let Some(index) = find("word list", &self.words, name, faults) {
                delete_words(&mut self.words[index].1, words, faults);
            }
        }
    }

    fn replace_rules(&mut self, rules: Named<RuleDocument>, faults: &mut Vec<Fault>) {
        for (name, mut rule) in rules {
            let index = if rule.amend {
                find("rule", &self.rules, &name, faults)
            } else {
                position(&self.rules, &name)
            };
            let Some(index) = index else {
                self.rules.push((name, rule));
                continue;
            };
            let (old_name, old_rule) = self.rules.remove(index);
            if old_name.span.source == name.span.source {
                let fault =
                    Fault::new(Code::Name, format!("two rules are called `{}`", abridged(&name.value)));
                faults.push(
                    fault.at(name.span, "the second").at(old_name.span, "the first").cure("rename one"),
                );
            }
            if rule.amend {
                rule = rule.over(old_rule);
            }
            self.rules.insert(index, (name, rule));
        }
    }
}

fn position<T>(named: &Named<T>, name: &Text) -> Option<usize> {
    named.iter().position(|(other, _)| other.value == name.value)
}

/// Like [`position`], but a name that is not there is a fault.
fn find<T>(what: &str, named: &Named<T>, name: &Text, faults: &mut Vec<Fault>) -> Option<usize> {
    if is_plenty(faults) {
        return None;
    }
    let index = position(named, name);
    if index.is_none() {
        let known = named.iter().map(|(other, _)| other.value.as_str());
        faults.push(Fault::unknown(what, &name.value, known).at(name.span, ""));
    }
    index
}

fn replace<T>(named: &mut Named<T>, new: Named<T>) {
    // Keys within one table are distinct, so only those from earlier files need searching.
    let inherited = named.len();
    for entry in new {
        match named[..inherited].iter().position(|(name, _)| name.value == entry.0.value) {
            Some(index) => named[index] = entry,
            None => named.push(entry),
        }
    }
}

fn append(what: &str, named: &mut Named<Vec<Text>>, more: Named<Vec<Text>>, faults: &mut Vec<Fault>) {
    for (name, items) in more {
        if let Some(index) = find(what, named, &name, faults) {
            named[index].1.extend(items);
        }
    }
}

fn delete<T>(what: &str, named: &mut Named<T>, names: &[Text], faults: &mut Vec<Fault>) {
    for name in names {
        if let Some(index) = find(what, named, name, faults) {
            named.remove(index);
        }
    }
}

fn delete_words(list: &mut Vec<Text>, words: &[Text], faults: &mut Vec<Fault>) {
    let listed: BTreeSet<&str> = list.iter().map(|entry| entry.value.as_str()).collect();
    for word in words.iter().filter(|word| !listed.contains(word.value.as_str())) {
        let known = listed.iter().copied();
        record(faults, || Fault::unknown("word", &word.value, known).at(word.span, "not in that list"));
    }
    let unwanted: BTreeSet<&str> = words.iter().map(|word| word.value.as_str()).collect();
    list.retain(|entry| !unwanted.contains(entry.value.as_str()));
}
