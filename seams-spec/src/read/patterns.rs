//! Resolves patterns over tokens, with the kinds and word lists that they name.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use regex_syntax::hir::ClassUnicode;
use seams_runtime::layout::MAX_REACH;

use super::literals::Literals;
use super::names::{Private, not_public};
use super::parts::Parts;
use super::pool::{MAX_DEPTH, Pool};
use super::words::{CASES, Case, Cutter};
use crate::char_set::set_of;
use crate::fault::{Code, Fault, is_plenty};
use crate::model::{CharsId, Class, Condition, Pair, Pattern, PatternId, Role, ShapeId, Test, Written};
use crate::source::{SourceId, Span, Text};
use crate::syntax::{self, Expr, Node};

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

/// In a law, a word that no rule singles out.
const UNLISTED: &str = "unlisted";

/// A name, and the one file that can use it if it is private.
type Key = (String, Option<SourceId>);

pub(super) struct Patterns<'a> {
    pub pool: Pool,
    pub pairs: Vec<Pair>,
    names: BTreeMap<Key, Meaning<'a>>,
    private: &'a Private,
    /// Each private name, as it was defined.
    hidden: Vec<&'a Text>,
    literals: Literals<'a>,
    depth: usize,
}

impl<'a> Patterns<'a> {
    pub(super) fn new(parts: &'a Parts, classes: &'a [Class]) -> Self {
        let mut this = Self {
            pool: Pool::default(),
            pairs: vec![],
            names: BUILT_IN.map(|(name, meaning)| ((name.into(), None), meaning)).into(),
            private: &parts.private,
            hidden: vec![],
            literals: Literals { cutter: Cutter::new(classes), spelling: parts.spelling },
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
            entries.iter().for_each(|entry| self.literals.check_entry(&mut self.pool, entry));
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
            self.pool
                .faults
                .push(fault.cure(
                    "rename it: classes, shapes, word lists, kinds and built-in names share one space",
                ));
        }
    }

    fn pair_marks(&mut self, marks: &Text) -> CharsId {
        if marks.value.is_empty()
            || marks.value.chars().any(|char| self.literals.cutter.role(char) != Role::Single)
        {
            let fault = Fault::new(Code::Mark, "a pair's marks must be characters that stand alone")
                .at(marks.span, "");
            self.pool.faults.push(fault.cure("give one or more, none of them whitespace or part of a word"));
        }
        self.pool.chars(set_of(marks.value.chars()))
    }

    /// Ends the patterns of the rules, which are `in_use`. From here on, `files` can name what those leave out.
    pub(super) fn begin_laws(&mut self, in_use: &BTreeSet<PatternId>, files: &[(SourceId, bool)]) {
        self.pool.is_for_a_law = true;
        let is_listing =
            |id: &PatternId| matches!(self.pool.patterns[id.index()], Pattern::Token(Test::Words(_)));
        let listed = self.pool.add(Pattern::Or(in_use.iter().copied().filter(is_listing).collect()));
        let (word, other) = (self.pool.add(Pattern::Token(Test::Word)), self.pool.add(Pattern::Not(listed)));
        let unlisted = Meaning::Resolved(self.pool.add(Pattern::And(word, other)));
        // A spec may have given the name to a part of its own before there were laws.
        let is_taken = self.names.contains_key(&(UNLISTED.into(), None));
        for &(file, _) in files.iter().filter(|&&(_, is_built_in)| is_built_in || !is_taken) {
            self.names.entry((UNLISTED.into(), Some(file))).or_insert(unlisted);
        }
    }

    pub(super) fn condition(&mut self, text: &Text) -> Condition {
        Condition { text: text.clone(), pattern: self.alternatives(slice::from_ref(text), false) }
    }

    /// A pattern that may read only one token, as `what` must.
    pub(super) fn one_token(&mut self, what: &str, Condition { text, pattern }: Condition) -> Condition {
        let pattern = self.pool.within_limits(pattern, text.span);
        if self.pool.measure(pattern).reach != 1 {
            let fault = Fault::new(Code::Mark, format!("{what} is one token")).at(text.span, "");
            self.pool
                .faults
                .push(fault.cure("take the last token as the mark, and put the rest in `before`"));
        }
        Condition { text, pattern }
    }

    /// The pattern that matches where any of `texts` does. Faults are kept, and a stand-in given.
    pub(super) fn any_of(&mut self, texts: &[Text]) -> PatternId {
        self.alternatives(texts, true)
    }

    fn alternatives(&mut self, texts: &[Text], is_a_choice: bool) -> PatternId {
        let each = texts.iter().map(|text| match syntax::parse(text) {
            Ok(expr) if is_a_choice => self.alternative(&expr),
            Ok(expr) => self.expr(&expr),
            Err(fault) => self.pool.refuse(*fault),
        });
        let each = each.collect();
        self.pool.add(Pattern::Or(each))
    }

    pub(super) fn named(&mut self, name: &str, span: Span) -> PatternId {
        let mut keys = [Some(span.source), None].into_iter().map(|file| (name.to_owned(), file));
        let Some((meaning, key)) = keys.find_map(|key| Some((*self.names.get(&key)?, key))) else {
            return self.unknown(name, span);
        };
        self.names.insert(key.clone(), Meaning::Resolving);
        let pattern = match meaning {
            Meaning::Resolved(pattern) => pattern,
            Meaning::Test(test) => self.pool.add(Pattern::Token(test)),
            Meaning::Open => self.pool.add(Pattern::Open),
            Meaning::Close => self.pool.add(Pattern::Close),
            Meaning::Openers => self.all_pairs(|pair| pair.open),
            Meaning::Closers => self.all_pairs(|pair| pair.close),
            Meaning::Class(class) => self.pool.char_token(class.chars.clone()),
            Meaning::List(entries, case) => self.literals.list(&mut self.pool, entries, case),
            Meaning::Kind(alternatives) => self.any_of(alternatives),
            Meaning::Resolving => {
                let fault =
                    Fault::new(Code::Cycle, format!("the kind `{name}` is defined by itself")).at(span, "");
                self.pool.refuse(
                    fault.cure("use a bounded repeat such as {0,3}, or `[add.kinds]` to widen a kind"),
                )
            }
        };
        let pattern = self.pool.within_limits(pattern, span);
        self.names.insert(key, Meaning::Resolved(pattern));
        pattern
    }

    fn unknown(&mut self, name: &str, span: Span) -> PatternId {
        if is_plenty(&self.pool.faults) {
            return self.pool.add(Pattern::Token(Test::Any));
        }
        if let Some(defined) = self.hidden.iter().find(|it| name.split('.').next() == Some(&it.value)) {
            return self.pool.refuse(not_public(span, defined));
        }
        let visible = self.names.keys().filter(|(_, file)| file.is_none_or(|file| file == span.source));
        let fault = Fault::unknown("name", name, visible.map(|(name, _)| name.as_str()));
        let fault = match self
            .literals
            .cutter
            .classes
            .iter()
            .find(|class| class.name.value == name)
            .map(|it| it.role)
        {
            Some(Role::Word) => {
                fault.cure(format!("patterns read whole words: add a shape such as \"{name}+\""))
            }
            Some(_) => fault.cure("patterns read whole runs of whitespace: `space`, `line` or `paragraph`"),
            None if name == UNLISTED => {
                fault.cure("only a law can say `unlisted`, since rules make the lists")
            }
            None => fault,
        };
        self.pool.refuse(fault.at(span, "not a kind, shape or word list"))
    }

    /// A set that would never match is refused, since in an alternative nothing else would show it.
    fn set(&mut self, set: &ClassUnicode, span: Span) -> PatternId {
        if self.literals.cutter.has_a_single(set) {
            return self.pool.char_token(set.clone());
        }
        let fault = Fault::new(Code::Syntax, "this set has no character that stands alone").at(span, "");
        self.pool
            .refuse(fault.cure("match a word with a shape or 'quoted text', and whitespace with `space`"))
    }

    fn expr(&mut self, expr: &Expr) -> PatternId {
        if self.depth == MAX_DEPTH {
            return self.pool.too_large(expr.span);
        }
        self.depth += 1;
        let pattern = match &expr.node {
            Node::Name(name) => self.named(name, expr.span),
            Node::Literal(text) => self.literals.literal(&mut self.pool, text, expr.span),
            Node::Chars(set) => self.set(set, expr.span),
            Node::Sequence(parts) => self.compound(parts, Pattern::Sequence),
            Node::Or(parts) => {
                let parts = parts.iter().map(|part| self.alternative(part)).collect();
                self.pool.add(Pattern::Or(parts))
            }
            Node::And(parts) => self.and(parts),
            Node::Not(part) => self.compound(slice::from_ref(part), |part| Pattern::Not(part[0])),
            Node::Repeat(part, min, max) => self.repeat(part, *min, *max, expr.span),
        };
        self.depth -= 1;
        let pattern = self.pool.within_limits(pattern, expr.span);
        let quotes_a_line_end =
            matches!(&expr.node, Node::Literal(text) if text.contains(['\n', '\r']) || text.ends_with("\\n"));
        self.pool.written.push(Written {
            span: expr.span,
            pattern,
            is_alternative: false,
            quotes_a_line_end,
        });
        pattern
    }

    fn alternative(&mut self, expr: &Expr) -> PatternId {
        let pattern = self.expr(expr);
        self.pool.written.last_mut().into_iter().for_each(|it| it.is_alternative = true);
        pattern
    }

    fn compound(&mut self, parts: &[Expr], join: fn(Vec<PatternId>) -> Pattern) -> PatternId {
        let parts = parts.iter().map(|part| self.expr(part)).collect();
        self.pool.add(join(parts))
    }

    /// The first operand that is not negated takes the tokens; the rest only test.
    fn and(&mut self, parts: &[Expr]) -> PatternId {
        let mut parts: Vec<&Expr> = parts.iter().collect();
        parts.sort_by_key(|part| matches!(part.node, Node::Not(_)));
        let first = self.expr(parts[0]);
        parts[1..].iter().fold(first, |so_far, part| {
            let test = self.expr(part);
            self.pool.add(Pattern::And(so_far, test))
        })
    }

    fn repeat(&mut self, part: &Expr, min: u32, max: Option<u32>, span: Span) -> PatternId {
        let part = self.expr(part);
        let Some(max) = max.filter(|&max| max as usize <= MAX_REACH) else {
            let fault = Fault::new(Code::Limit, format!("a pattern may repeat at most {MAX_REACH} times"))
                .at(span, "");
            return self.pool.refuse(fault.cure("give it a bound, such as {0,3}"));
        };
        let nothing = self.pool.add(Pattern::Sequence(vec![]));
        let optional = self.pool.add(Pattern::Or(vec![part, nothing]));
        self.pool
            .add(Pattern::Sequence((0..max).map(|count| if count < min { part } else { optional }).collect()))
    }

    fn all_pairs(&mut self, marks: fn(&Pair) -> CharsId) -> PatternId {
        let mut all = set_of([]);
        self.pairs.iter().for_each(|pair| all.union(&self.pool.char_sets[marks(pair).index()]));
        self.pool.char_token(all)
    }
}
