//! The tests of a generated crate.
//!
//! The texts come from the automaton and from the spec's examples. What each must give comes from
//! the interpreter, so the tests check the tables and the runtime against the spec as written.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use seams_runtime::Paragraphs;
use seams_spec::Spec;
use seams_spec::interpreter::Interpreter;
use seams_spec::model::Model;
use syn::Ident;

use super::identifiers::Identifiers;
use seams_spec::search::{TooLarge, rule_texts};

pub(super) fn write(
    spec: &Spec,
    name: &Ident,
    identifiers: &Identifiers,
) -> Result<Vec<TokenStream>, TooLarge> {
    let (mut cases, mut unreached) = (Vec::new(), Vec::new());
    for (index, (rule, derived)) in spec.model.rules.iter().zip(rule_texts(spec)?).enumerate() {
        if derived.is_none() && !rule.is_shown {
            unreached.push(&identifiers.rules[index]);
        }
        let texts =
            derived.map(|found| found.text).into_iter().chain(rule.example_texts().map(String::into_bytes));
        cases.extend(texts.map(|text| case(&spec.model, identifiers, index, &text)));
    }
    let mut parts = vec![
        quote! {
            //! Runs each rule on a shortest text that reaches it, and on its examples.
        },
        quote!(use #name::{Paragraphs, Rule, SPLITTER, State, seams};),
    ];
    parts.extend(harness(&unreached));
    parts.push(quote!(const CASES: &[Case] = &[#(#cases),*];));
    Ok(parts)
}

fn case(model: &Model, identifiers: &Identifiers, rule: usize, text: &[u8]) -> TokenStream {
    let interpreter = Interpreter::new(model, text, Paragraphs::Blank);
    let (decisions, number) = (interpreter.decisions(), Literal::usize_unsuffixed);
    let seams = decisions.iter().filter(|decision| decision.rule.index() == rule).map(|decision| {
        let start = number(interpreter.tokens[decision.token].range.start);
        let [before, after] =
            [decision.used.state, decision.used.next].map(|it| &identifiers.states[it.index()]);
        quote!((#start, State::#before, State::#after))
    });
    let found = interpreter.sentences(&decisions);
    let sentences = found.iter().map(|(range, _)| {
        let [start, end] = [range.start, range.end].map(number);
        quote!((#start, #end))
    });
    let dialog = found.iter().flat_map(|(_, spans)| spans).map(|(span, pair)| {
        let ([start, end], pair) =
            ([span.start, span.end].map(number), &model.pairs[pair.index()].name.value);
        quote!((#start, #end, #pair))
    });
    let (rule, text) = (&identifiers.rules[rule], literal(text));
    quote! {
        Case { rule: Rule::#rule, text: #text, seams: &[#(#seams),*], sentences: &[#(#sentences),*], dialog: &[#(#dialog),*] }
    }
}

fn literal(text: &[u8]) -> TokenStream {
    match str::from_utf8(text) {
        Ok(text) if !text.is_ascii() => quote!(#text.as_bytes()),
        _ => {
            let bytes = Literal::byte_string(text);
            quote!(#bytes)
        }
    }
}

/// A layer may leave an inherited rule with no case, and those are `unreached`.
fn harness(unreached: &[&Ident]) -> [TokenStream; 4] {
    let rules = match unreached {
        [] => quote!(Rule::ALL),
        _ => quote!(Rule::ALL.into_iter().filter(|rule| ![#(Rule::#unreached),*].contains(rule))),
    };
    [
        quote! {
            /// A text, and what the spec's interpreter makes of it. Numbers are byte offsets.
            struct Case {
                rule: Rule,
                text: &'static [u8],
                /// Where that rule decides, from what state and to what state.
                seams: &'static [(usize, State, State)],
                sentences: &'static [(usize, usize)],
                dialog: &'static [(usize, usize, &'static str)],
            }
        },
        quote! {
            #[test]
            fn every_rule_is_reached() {
                for rule in #rules {
                    let mut found = CASES.iter().flat_map(|case| seams(case.text, Paragraphs::Blank));
                    let is_reached = found.any(|seam| seam.rule == rule);
                    assert!(is_reached, "{rule}");
                }
            }
        },
        quote! {
            #[test]
            fn each_rule_decides_its_seams() {
                for &Case { rule, text, seams: wanted, .. } in CASES {
                    let found: Vec<_> = seams(text, Paragraphs::Blank)
                        .filter(|seam| seam.rule == rule)
                        .map(|seam| (seam.start, seam.before, seam.after))
                        .collect();
                    assert_eq!(found, wanted, "{rule}: {}", text.escape_ascii());
                }
            }
        },
        quote! {
            #[test]
            fn sentences_and_dialog_are_the_interpreters() {
                for &Case { rule, text, sentences, dialog, .. } in CASES {
                    let found = SPLITTER.sentences(text);
                    let ranges: Vec<_> = found.clone().map(|it| (it.range().start, it.range().end)).collect();
                    assert_eq!(ranges, sentences, "{rule}: {}", text.escape_ascii());
                    let spans: Vec<_> = found.flat_map(|it| it.dialog()).map(|it| (it.start, it.end, it.pair)).collect();
                    assert_eq!(spans, dialog, "{rule}: {}", text.escape_ascii());
                }
            }
        },
    ]
}
