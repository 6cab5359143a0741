//! `seams specs`.

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn each_listed_spec_can_be_printed_by_either_name() {
    let sandbox = Sandbox::new();
    let (text, list) = (sandbox.run("specs").clean(), sandbox.run("specs --format json").clean());
    let list: Vec<Value> = serde_json::from_str(&list).unwrap();
    assert_eq!(text.lines().count(), list.len());
    assert!(list.iter().any(|spec| spec["name"] == "english-fine" && spec["code"] == "en-fine"));
    assert_eq!(sandbox.run("specs en").clean(), sandbox.run("specs english").clean());
}

#[test]
fn a_printed_spec_is_the_spec() {
    let sandbox = Sandbox::new();
    sandbox.write("copy.toml", sandbox.run("specs classic").clean());
    sandbox.run("diff classic copy.toml --check").clean();
}

#[test]
fn public_names_are_listed_by_sort() {
    let names = Sandbox::new().run("specs english --public").clean();
    let has = |sort, name| names.lines().any(|it| it.starts_with(sort) && it.split(' ').any(|it| it == name));
    let public = [("words", "title"), ("pairs", "round"), ("groups", "within"), ("rules", "full-stop")];
    assert!(public.into_iter().all(|(sort, name)| has(sort, name)), "{names}");
    assert!(!has("rules", "title"), "{names}");
}

#[test]
fn an_unknown_name_lists_the_known() {
    Sandbox::new().run("specs klingon").says(1, &["\"klingon\"", "english-fine, "]);
}
