//! The `lib.rs` of a generated crate.
//!
//! Names in a spec are plain, so they may stand anywhere. Its other text is only ever put in a
//! string literal or in a fenced block, escaped and behind words of ours, so it stays text.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use seams_runtime::Paragraphs;
use seams_spec::interpreter::Interpreter;
use seams_spec::model::{Model, Rule};
use seams_spec::witness::spell;
use syn::Ident;

use super::identifiers::Identifiers;

pub(super) fn write(model: &Model, name: &Ident, identifiers: &Identifiers) -> Vec<TokenStream> {
    let example = example(model, name);
    let mut parts = vec![
        quote! {
            //! Splits text into sentences, by a Seams spec that was proved and compiled ahead of time.
            #(#![doc = #example])*
            //!
            //! [`split`] gives the sentences. [`SPLITTER`] gives their offsets and dialog too, and takes
            //! bytes and streams. [`seams`] gives each decision, with its [`State`] and its [`Rule`].
            #![no_std]
            #![forbid(unsafe_code)]
        },
        quote! {
            #[rustfmt::skip]
            mod tables;
        },
        quote! {
            pub use seams_runtime::{Action, Dialog, Event, Paragraphs, Sentence, Sentences, Splitter, Stream, Text};
        },
    ];
    parts.extend(functions());
    parts.extend(states(model, &identifiers.states));
    parts.extend(rules(model, &identifiers.rules));
    parts
}

/// A doctest made of the spec's first example that has a split, if one has.
fn example(model: &Model, name: &Ident) -> Vec<String> {
    let doctest = |text: String| {
        let interpreter = Interpreter::new(model, text.as_bytes(), Paragraphs::Blank);
        let found = interpreter.sentences(&interpreter.decisions());
        let sentences: Vec<&str> = found.into_iter().map(|(range, _)| &text[range]).collect();
        let call = format!(" let sentences: Vec<&str> = {name}::split({text:?}).collect();");
        let check = format!(" assert_eq!(sentences, {sentences:?});");
        (sentences.len() > 1).then(|| vec![String::new(), " ```".into(), call, check, " ```".into()])
    };
    model.rules.iter().flat_map(Rule::example_texts).find_map(doctest).unwrap_or_default()
}

fn functions() -> [TokenStream; 4] {
    [
        quote! {
            /// Splits text by the spec.
            pub static SPLITTER: Splitter<'static> = tables::SPLITTER;
        },
        quote! {
            /// The sentences of `text`, exactly as they stand in it.
            pub fn split(text: &str) -> impl Iterator<Item = &str> {
                SPLITTER.sentences(text).map(|sentence| sentence.text())
            }
        },
        quote! {
            /// Every seam of `text`, with the rule that decides it. This is much slower than [`split`].
            pub fn seams<T: Text + ?Sized>(text: &T, paragraphs: Paragraphs) -> impl Iterator<Item = Seam> {
                SPLITTER.with_paragraphs(paragraphs).seams(text).map(|seam| Seam {
                    start: seam.start,
                    end: seam.end,
                    before: State::ALL[seam.before.index()],
                    after: State::ALL[seam.after.index()],
                    action: seam.action,
                    rule: Rule::ALL[seam.rule.index()],
                })
            }
        },
        quote! {
            /// One occurrence of a mark, and what was decided there.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            pub struct Seam {
                /// The byte offset of the mark.
                pub start: usize,
                /// The offset past it.
                pub end: usize,
                /// The state in which it was met.
                pub before: State,
                /// The state that it led to.
                pub after: State,
                /// What was done.
                pub action: Action,
                /// The one rule that matched.
                pub rule: Rule,
            }
        },
    ]
}

fn states(model: &Model, variants: &[Ident]) -> Vec<TokenStream> {
    let names: Vec<&str> = model.states.iter().map(|state| state.name.as_str()).collect();
    let docs = names.iter().map(|name| vec![format!(" `{name}`")]).collect();
    let pairs = model.states.iter().map(|state| match state.pair {
        Some(pair) => {
            let name = &model.pairs[pair.index()].name.value;
            quote!(Some(#name))
        }
        None => quote!(None),
    });
    let summary = " All that is remembered between seams. A text starts in [`State::Narrative`].";
    let mut parts = Enum { name: format_ident!("State"), summary, variants, names, docs }.write();
    parts.push(quote! {
        impl State {
            /// The name of the pair that it is inside.
            pub const fn pair(self) -> Option<&'static str> {
                match self { #(Self::#variants => #pairs,)* }
            }
        }
    });
    parts
}

fn rules(model: &Model, variants: &[Ident]) -> Vec<TokenStream> {
    let names = model.rules.iter().map(|rule| rule.name.value.as_str()).collect();
    let (summary, docs) = (" A rule of the spec.", model.rules.iter().map(rule_doc).collect());
    Enum { name: format_ident!("Rule"), summary, variants, names, docs }.write()
}

fn rule_doc(rule: &Rule) -> Vec<String> {
    let keys = [("before", rule.before.as_ref()), ("mark", Some(&rule.mark)), ("after", rule.after.as_ref())];
    let conditions = keys.into_iter().filter_map(|(key, condition)| Some((key, &condition?.text)));
    let rows = conditions.chain(rule.examples.first().map(|example| ("example", example)));
    let rows = rows.map(|(key, text)| format!(" {key:<7}  {}", spell(text.value.trim().as_bytes())));
    let title = format!(" `{}`, which does [`Action::{:?}`].", rule.name.value, rule.action);
    [title, String::new(), " ```text".into()].into_iter().chain(rows).chain([" ```".into()]).collect()
}

/// An enum whose variants have names in the spec.
struct Enum<'a> {
    name: Ident,
    summary: &'a str,
    variants: &'a [Ident],
    names: Vec<&'a str>,
    /// The lines of each variant's documentation.
    docs: Vec<Vec<String>>,
}

impl Enum<'_> {
    fn write(self) -> Vec<TokenStream> {
        let Self { name, summary, variants, names, docs } = self;
        let count = Literal::usize_unsuffixed(variants.len());
        vec![
            quote! {
                #[doc = #summary]
                #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
                pub enum #name { #(#(#[doc = #docs])* #variants,)* }
            },
            quote! {
                impl #name {
                    /// Every one, in the order of the spec.
                    pub const ALL: [Self; #count] = [#(Self::#variants),*];
                    /// Its name in the spec.
                    pub const fn name(self) -> &'static str {
                        match self { #(Self::#variants => #names,)* }
                    }
                }
            },
            quote! {
                impl core::fmt::Display for #name {
                    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.pad(self.name())
                    }
                }
            },
        ]
    }
}
