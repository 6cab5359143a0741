//! How a law is broken, and the fault that says so.

use crate::fault::{Code, Fault};
use crate::model::{Claim, Law, Model, RuleId};
use crate::prove::blame::{self, Label};
use crate::prove::cells::some_of;
use crate::witness::Witness;

#[derive(Default)]
pub(super) struct Breach {
    /// What happens in place of what the law says.
    pub what: String,
    pub witness: Option<Witness>,
    /// The rules that decide the witness.
    pub deciders: Vec<RuleId>,
    /// Those that break the law elsewhere.
    pub others: Vec<RuleId>,
    pub notes: Vec<String>,
    /// The lines at fault and their cure, where those are known better than by the rules.
    pub cause: Option<(Vec<Label>, String)>,
}

impl Breach {
    pub(super) fn new(what: String) -> Self {
        Self { what, ..Self::default() }
    }

    pub(super) fn fault(mut self, model: &Model, law: &Law) -> Fault {
        let (suspects, cure) = self.cause.take().unwrap_or_else(|| {
            let text = self.witness.as_ref().map_or(&[][..], |it| &it.text);
            (blame::suspects(model, &self.deciders, text), "mend the change".into())
        });
        let cure = self.or_waive(model, law, cure);
        self.others.retain(|rule| !self.deciders.contains(rule));
        self.others.sort();
        self.others.dedup();
        if !self.others.is_empty() {
            let names = self.others.iter().map(|rule| format!("`{}`", model.rules[rule.index()].name.value));
            self.notes.push(format!("it is also broken where these decide: {}", some_of(names)));
        }
        let fault = Fault::new(Code::Law, format!("the law `{}` is broken: {}", law.name.value, self.what));
        let fault = Fault { witness: self.witness, notes: self.notes, ..fault }.cure(cure);
        blame::place(model, fault, (law.name.span, "the law".into()), suspects)
    }

    fn or_waive(&self, model: &Model, law: &Law, cure: String) -> String {
        let waiver = blame::waiver(&law.name.value);
        let mut own =
            self.deciders.iter().map(|it| &model.rules[it.index()].name).filter(|it| model.is_own(it.span));
        match own.next().filter(|_| !matches!(law.claim, Claim::Refines(_))) {
            _ if law.name.span.source == model.top => "mend the rules, or narrow the law".into(),
            Some(rule) => format!("{cure} or, if it is meant, give `{}` the key {waiver}", rule.value),
            None => format!("{cure} or, if it is meant, write {waiver}"),
        }
    }
}
