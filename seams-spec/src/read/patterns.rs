//! Resolves patterns over tokens, with the kinds and word lists that they name.

use std::collections::{BTreeMap, BTreeSet};

use regex_syntax::hir::ClassUnicode;
use seams_runtime::layout1::{MAX_REACH, MAX_WORD};

use super::measure::Measure;
use super::names::{Private, not_public};
use super::parts::Parts;
use super::words::{CASES, Case, Cutter, Piece, forms, spelling};
use crate::char_set::set_of;
use crate::fault::{Code, Fault, abridged, is_plenty, record};
use crate::model::{CharsId, Class, Format, Pair, Pattern, PatternId, Role, ShapeId, Test, WordsId};
use crate::source::{SourceId, Span, Text};
use crate::syntax::{self, Expr, Node};

/// The most parts in a pattern with its kinds written out, and the deepest that they may nest.
const MAX_SIZE: usize = 20_000;
const MAX_DEPTH: usize = 100;
/// The most parts in all, past which no more of a word list is written out.
const MAX_PARTS: usize = 200_000;

/// What a name in a pattern stands for.
#[derive(Clone, Copy)]
enum Meaning<'a> {
    Test(Test),
    Open,
    Close,
    Openers,
    Closers,
    Class(&'a Class),
    List(&'a [Text], Case),
    Kind(&'a [Text]),
    /// A kind that is being resolved, so that meeting it again is a cycle.
    Resolving,
    Resolved(PatternId),
}

const BUILT_IN: [(&str, Meaning<'_>); 11] = [
    ("any", Meaning::Test(Test::Any)),
    ("edge", Meaning::Test(Test::Edge)),
    ("space", Meaning::Test(Test::Space)),
    ("line", Meaning::Test(Test::Line)),
    ("paragraph", Meaning::Test(Test::Paragraph)),
    ("invalid", Meaning::Test(Test::Invalid)),
    ("word", Meaning::Test(Test::Word)),
    ("open", Meaning::Open),
    ("close", Meaning::Close),
    ("opener", Meaning::Openers),
    ("closer", Meaning::Closers),
];

/// A name, and the one file that can use it if it is private.
type Key = (String, Option<SourceId>);

pub(super) struct Patterns<'a> {
    pub patterns: Vec<Pattern>,
    pub char_sets: Vec<ClassUnicode>,
    pub word_sets: Vec<BTreeSet<String>>,
    pub phrases: BTreeSet<String>,
    pub pairs: Vec<Pair>,
    pub faults: Vec<Fault>,
    measures: Vec<Measure>,
    names: BTreeMap<Key, Meaning<'a>>,
    private: &'a Private,
    /// Each private name, as it was defined.
    hidden: Vec<&'a Text>,
    cutter: Cutter<'a>,
    format: Format,
    depth: usize,
}

impl<'a> Patterns<'a> {
    pub(super) fn new(parts: &'a Parts, classes: &'a [Class]) -> Self {
        let mut this = Self {
            patterns: vec![],
            char_sets: vec![],
            word_sets: vec![],
            phrases: BTreeSet::new(),
            pairs: vec![],
            faults: vec![],
            measures: vec![],
            names: BUILT_IN.map(|(name, meaning)| ((name.into(), None), meaning)).into(),
            private: &parts.private,
            hidden: vec![],
            cutter: Cutter::new(classes),
            format: parts.format,
            depth: 0,
        };
        this.define_all(parts, classes);
        for (name, pair) in &parts.pairs {
            let (open, close) = (this.pair_marks(&pair.open), this.pair_marks(&pair.close));
            let families = pair.families.iter().map(|family| family.value.clone()).collect();
            this.pairs.push(Pair { name: name.clone(), families, open, close });
        }
        this
    }

    fn define_all(&mut self, parts: &'a Parts, classes: &'a [Class]) {
        for class in classes.iter().filter(|class| class.role == Role::Single) {
            self.define(&class.name, Meaning::Class(class));
        }
        for (index, (name, _)) in parts.shapes.iter().enumerate() {
            self.define(name, Meaning::Test(Test::Shape(ShapeId::new(index))));
        }
        for (name, entries) in &parts.words {
            self.define(name, Meaning::List(entries, str::to_owned));
            let cases = CASES.map(|(suffix, case)| (self.key(name, suffix), Meaning::List(entries, case)));
            self.names.extend(cases);
            entries.iter().for_each(|entry| self.check_entry(entry));
        }
        for (name, alternatives) in &parts.kinds {
            self.define(name, Meaning::Kind(alternatives));
        }
    }

    fn key(&self, name: &Text, suffix: &str) -> Key {
        (name.value.clone() + suffix, self.private.has(name).then_some(name.span.source))
    }

    /// The patterns that have been made of a definition, in any case.
    pub(super) fn resolved(&self, name: &Text) -> impl Iterator<Item = PatternId> {
        CASES.into_iter().filter_map(|(suffix, _)| match self.names.get(&self.key(name, suffix))? {
            Meaning::Resolved(pattern) => Some(*pattern),
            _ => None,
        })
    }

    fn define(&mut self, name: &'a Text, meaning: Meaning<'a>) {
        self.hidden.extend(self.private.has(name).then_some(name));
        if self.names.insert(self.key(name, ""), meaning).is_some() {
            let fault =
                Fault::new(Code::Name, format!("the name `{}` is taken", name.value)).at(name.span, "");
            self.faults
                .push(fault.cure(
                    "rename it: classes, shapes, word lists, kinds and built-in names share one space",
                ));
        }
    }

    /// Refuses the entries that look right but would never match as their author meant.
    fn check_entry(&mut self, entry: &Text) {
        let fault = match self.cutter.cut(&entry.value)[..] {
            [] | [Piece::Gap, ..] | [.., Piece::Gap] => {
                Fault::new(Code::Syntax, "an entry is empty or has whitespace at an end")
            }
            [.., Piece::Word(_), Piece::Char('.')] => {
                Fault::new(Code::Syntax, "an entry ends in a full stop").cure(format!(
                    "write \"{}\": the stop is the mark that follows it",
                    abridged(entry.value.trim_end_matches('.'))
                ))
            }
            _ => return,
        };
        record(&mut self.faults, || fault.at(entry.span, ""));
    }

    fn pair_marks(&mut self, marks: &Text) -> CharsId {
        if marks.value.is_empty() || marks.value.chars().any(|char| self.cutter.role(char) != Role::Single) {
            let fault = Fault::new(Code::Mark, "a pair's marks must be characters that stand alone")
                .at(marks.span, "");
            self.faults.push(fault.cure("give one or more, none of them whitespace or part of a word"));
        }
        self.chars(set_of(marks.value.chars()))
    }

    pub(super) fn measure(&self, pattern: PatternId) -> Measure {
        self.measures[pattern.index()]
    }

    /// The pattern that matches where any of `texts` does. Faults are kept, and a stand-in given.
    pub(super) fn any_of(&mut self, texts: &[Text]) -> PatternId {
        let each = texts.iter().map(|text| match syntax::parse(text) {
            Ok(expr) => self.expr(&expr),
            Err(fault) => self.refuse(*fault),
        });
        let each = each.collect();
        self.either(each)
    }

    pub(super) fn either(&mut self, each: Vec<PatternId>) -> PatternId {
        self.add(Pattern::Or(each))
    }

    pub(super) fn named(&mut self, name: &str, span: Span) -> PatternId {
        let mut keys = [Some(span.source), None].into_iter().map(|file| (name.to_owned(), file));
        let Some((meaning, key)) = keys.find_map(|key| Some((*self.names.get(&key)?, key))) else {
            return self.unknown(name, span);
        };
        self.names.insert(key.clone(), Meaning::Resolving);
        let pattern = match meaning {
            Meaning::Resolved(pattern) => pattern,
            Meaning::Test(test) => self.add(Pattern::Token(test)),
            Meaning::Open => self.add(Pattern::Open),
            Meaning::Close => self.add(Pattern::Close),
            Meaning::Openers => self.all_pairs(|pair| pair.open),
            Meaning::Closers => self.all_pairs(|pair| pair.close),
            Meaning::Class(class) => self.char_token(class.chars.clone()),
            Meaning::List(entries, case) => self.list(entries, case),
            Meaning::Kind(alternatives) => self.any_of(alternatives),
            Meaning::Resolving => {
                let fault =
                    Fault::new(Code::Cycle, format!("the kind `{name}` is defined by itself")).at(span, "");
                self.refuse(
                    fault.cure("use a bounded repeat such as {0,3}, or `[add.kinds]` to widen a kind"),
                )
            }
        };
        let pattern = self.within_limits(pattern, span);
        self.names.insert(key, Meaning::Resolved(pattern));
        pattern
    }

    fn unknown(&mut self, name: &str, span: Span) -> PatternId {
        if is_plenty(&self.faults) {
            return self.add(Pattern::Token(Test::Any));
        }
        if let Some(defined) = self.hidden.iter().find(|it| name.split('.').next() == Some(&it.value)) {
            return self.refuse(not_public(span, defined));
        }
        let visible = self.names.keys().filter(|(_, file)| file.is_none_or(|file| file == span.source));
        let fault = Fault::unknown("name", name, visible.map(|(name, _)| name.as_str()));
        let fault = match self.cutter.classes.iter().find(|class| class.name.value == name).map(|it| it.role)
        {
            Some(Role::Word) => {
                fault.cure(format!("patterns read whole words: add a shape such as \"{name}+\""))
            }
            Some(_) => fault.cure("patterns read whole runs of whitespace: `space`, `line` or `paragraph`"),
            None => fault,
        };
        self.refuse(fault.at(span, "not a kind, shape or word list"))
    }

    /// A set that would never match is refused, since in an alternative nothing else would show it.
    fn set(&mut self, set: &ClassUnicode, span: Span) -> PatternId {
        if self.cutter.has_a_single(set) {
            return self.char_token(set.clone());
        }
        let fault = Fault::new(Code::Syntax, "this set has no character that stands alone").at(span, "");
        self.refuse(fault.cure("match a word with a shape or 'quoted text', and whitespace with `space`"))
    }

    fn expr(&mut self, expr: &Expr) -> PatternId {
        if self.depth == MAX_DEPTH {
            return self.too_large(expr.span);
        }
        self.depth += 1;
        let pattern = match &expr.node {
            Node::Name(name) => self.named(name, expr.span),
            Node::Literal(text) => self.literal(text, expr.span),
            Node::Chars(set) => self.set(set, expr.span),
            Node::Sequence(parts) => self.compound(parts, Pattern::Sequence),
            Node::Or(parts) => self.compound(parts, Pattern::Or),
            Node::And(parts) => self.and(parts),
            Node::Not(part) => self.compound(std::slice::from_ref(part), |part| Pattern::Not(part[0])),
            Node::Repeat(part, min, max) => self.repeat(part, *min, *max, expr.span),
        };
        self.depth -= 1;
        self.within_limits(pattern, expr.span)
    }

    fn compound(&mut self, parts: &[Expr], join: fn(Vec<PatternId>) -> Pattern) -> PatternId {
        let parts = parts.iter().map(|part| self.expr(part)).collect();
        self.add(join(parts))
    }

    /// The first operand that is not negated takes the tokens; the rest only test.
    fn and(&mut self, parts: &[Expr]) -> PatternId {
        let mut parts: Vec<&Expr> = parts.iter().collect();
        parts.sort_by_key(|part| matches!(part.node, Node::Not(_)));
        let first = self.expr(parts[0]);
        parts[1..].iter().fold(first, |so_far, part| {
            let test = self.expr(part);
            self.add(Pattern::And(so_far, test))
        })
    }

    fn repeat(&mut self, part: &Expr, min: u32, max: Option<u32>, span: Span) -> PatternId {
        let part = self.expr(part);
        let Some(max) = max.filter(|&max| max as usize <= MAX_REACH) else {
            let fault = Fault::new(Code::Limit, format!("a pattern may repeat at most {MAX_REACH} times"))
                .at(span, "");
            return self.refuse(fault.cure("give it a bound, such as {0,3}"));
        };
        let nothing = self.add(Pattern::Sequence(vec![]));
        let optional = self.add(Pattern::Or(vec![part, nothing]));
        self.add(Pattern::Sequence((0..max).map(|count| if count < min { part } else { optional }).collect()))
    }

    fn literal(&mut self, text: &str, span: Span) -> PatternId {
        let forms = self.forms(text.into()).iter().map(|form| self.tokens(form, span)).collect();
        self.add(Pattern::Or(forms))
    }

    /// Only the form that was written is held to the limits. Another that passes them is left out.
    fn forms(&self, text: String) -> Vec<String> {
        let mut forms = forms(text, self.format);
        let fits = |form: &String| form.len() <= MAX_WORD && self.cutter.cut(form).len() <= MAX_REACH;
        let others: Vec<String> = forms.drain(1..).filter(fits).collect();
        [forms, others].concat()
    }

    /// The tokens of `text`. If its words spell a phrase of some list, they are one token.
    fn tokens(&mut self, text: &str, span: Span) -> PatternId {
        let pieces = self.cutter.cut(text);
        if pieces.len() > MAX_REACH {
            return self.too_far(pieces.len(), span);
        }
        let mut parts: Vec<PatternId> = pieces.iter().map(|piece| self.token(piece, span)).collect();
        let is_word = |piece: &Piece<'_>| matches!(piece, Piece::Word(_));
        if let (Some(first), Some(last)) = (pieces.iter().position(is_word), pieces.iter().rposition(is_word))
            && self.format != Format::One
            && let Some(phrase) =
                spelling(&pieces[first..=last]).filter(|it| first < last && it.len() <= MAX_WORD)
        {
            let apart = self.add(Pattern::Sequence(parts.drain(first..=last).collect()));
            let joined = self.word_token([phrase].into(), span);
            parts.insert(first, self.add(Pattern::Or(vec![apart, joined])));
        }
        self.add(Pattern::Sequence(parts))
    }

    fn token(&mut self, piece: &Piece<'_>, span: Span) -> PatternId {
        match *piece {
            Piece::Word(word) => self.word_token([word.into()].into(), span),
            Piece::Char(char) => self.char_token(set_of([char])),
            Piece::Gap => {
                let gaps = [Test::Space, Test::Line].map(|gap| self.add(Pattern::Token(gap)));
                self.add(Pattern::Or(gaps.into()))
            }
        }
    }

    /// The entries that are words or phrases make a single test, which keeps the atoms few.
    fn list(&mut self, entries: &[Text], case: Case) -> PatternId {
        let (mut words, mut alternatives) = (BTreeSet::new(), Vec::new());
        for entry in entries {
            for text in self.forms(case(&entry.value)) {
                let pieces = self.cutter.cut(&text);
                match spelling(&pieces).filter(|_| pieces.len() == 1 || self.format != Format::One) {
                    Some(word) if word.len() > MAX_WORD => {
                        alternatives.push(self.word_token([word].into(), entry.span))
                    }
                    Some(word) => {
                        self.phrases.extend((pieces.len() > 1).then(|| word.clone()));
                        words.insert(word);
                    }
                    None if self.patterns.len() > MAX_PARTS => return self.too_large(entry.span),
                    None => alternatives.push(self.tokens(&text, entry.span)),
                }
            }
        }
        if let Some(entry) = entries.first() {
            alternatives.push(self.word_token(words, entry.span));
        }
        self.add(Pattern::Or(alternatives))
    }

    fn word_token(&mut self, words: BTreeSet<String>, span: Span) -> PatternId {
        if words.iter().any(|word| word.len() > MAX_WORD) {
            return self.refuse(
                Fault::new(Code::Limit, format!("a word may have at most {MAX_WORD} bytes")).at(span, ""),
            );
        }
        self.word_sets.push(words);
        self.add(Pattern::Token(Test::Words(WordsId::new(self.word_sets.len() - 1))))
    }

    fn chars(&mut self, set: ClassUnicode) -> CharsId {
        self.char_sets.push(set);
        CharsId::new(self.char_sets.len() - 1)
    }

    fn char_token(&mut self, set: ClassUnicode) -> PatternId {
        let set = self.chars(set);
        self.add(Pattern::Token(Test::Chars(set)))
    }

    fn all_pairs(&mut self, marks: fn(&Pair) -> CharsId) -> PatternId {
        let mut all = set_of([]);
        self.pairs.iter().for_each(|pair| all.union(&self.char_sets[marks(pair).index()]));
        self.char_token(all)
    }

    fn add(&mut self, pattern: Pattern) -> PatternId {
        if let Pattern::Sequence(parts) | Pattern::Or(parts) = &pattern
            && let [only] = parts[..]
        {
            return only;
        }
        self.measures.push(Measure::of(&pattern, &self.measures));
        self.patterns.push(pattern);
        PatternId::new(self.patterns.len() - 1)
    }

    pub(super) fn within_limits(&mut self, pattern: PatternId, span: Span) -> PatternId {
        let Measure { reach, size, depth, .. } = self.measure(pattern);
        if reach > MAX_REACH {
            self.too_far(reach, span)
        } else if size > MAX_SIZE || depth > MAX_DEPTH {
            self.too_large(span)
        } else {
            pattern
        }
    }

    fn too_far(&mut self, reach: usize, span: Span) -> PatternId {
        let message = format!("a pattern may read at most {MAX_REACH} tokens");
        self.refuse(Fault::new(Code::Limit, message).at(span, format!("this can read {reach}")))
    }

    fn too_large(&mut self, span: Span) -> PatternId {
        let message = format!("written out, a pattern may have at most {MAX_SIZE} parts, {MAX_DEPTH} deep");
        self.refuse(Fault::new(Code::Limit, message).at(span, ""))
    }

    fn refuse(&mut self, fault: Fault) -> PatternId {
        record(&mut self.faults, || fault);
        self.add(Pattern::Token(Test::Any))
    }
}
