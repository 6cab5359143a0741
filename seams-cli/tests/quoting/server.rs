//! `seams mcp`, over the wire. `scripts/test-mcp` tries it with the official client.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{STORY, folder, gzip, seams};

struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    fn new(folder: &TempDir, arguments: &[&str]) -> Self {
        let mut command = seams(folder);
        let mut server =
            command.arg("mcp").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(server.stdout.take().unwrap()), server }
    }

    fn send(&mut self, method: &str, mut params: Value) -> Value {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        self.send_line(message.to_string())
    }

    fn send_line(&mut self, line: impl AsRef<[u8]>) -> Value {
        self.server.stdin.as_ref().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Result<Value, String> {
        let result = &self.send("tools/call", json!({"name": tool, "arguments": arguments}))["result"];
        match result["isError"].as_bool().unwrap() {
            true => Err(result["content"][0]["text"].as_str().unwrap().to_owned()),
            false => Ok(result["structuredContent"].clone()),
        }
    }

    fn first_word(&mut self, path: &str) -> Result<Value, String> {
        Ok(self.call("quote", json!({"path": path, "request": "first word"}))?["passages"][0]["text"].clone())
    }

    fn paths(&mut self, arguments: Value) -> (Vec<String>, Value) {
        let listing = self.call("list_documents", arguments).unwrap();
        let paths = listing["documents"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["path"].as_str().unwrap().to_owned());
        (paths.collect(), listing["next"].clone())
    }
}

impl Drop for Client {
    /// Closing its input must end the server.
    fn drop(&mut self) {
        let status = self.server.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}

#[test]
fn the_examples_in_the_description_run_as_requests_and_as_queries() {
    let folder = folder(&[(
        "a.txt",
        STORY.replace("Zoë walked", "“To the harbour!” said Nora. Zoë walked").as_bytes(),
    )]);
    let mut client = Client::new(&folder, &["--root", "."]);
    let tools = client.send("tools/list", json!({}));
    let tool = &tools["result"]["tools"][1];
    let examples = tool["description"]
        .as_str()
        .unwrap()
        .lines()
        .filter_map(|line| line.strip_prefix("- ")?.split_once(" => "));
    let mut modes = BTreeSet::new();
    for (request, query) in examples {
        let query: Value = serde_json::from_str(query).unwrap();
        let answer = client.call("quote", json!({"path": "a.txt", "request": request})).unwrap();
        assert!(answer["passages"][0].is_object() || answer["stats"].is_object(), "{request}");
        assert_eq!(client.call("quote", json!({"path": "a.txt", "query": query})), Ok(answer));
        modes.insert(query["mode"].as_str().unwrap().to_owned());
    }
    let choices =
        tool["inputSchema"]["properties"]["query"]["properties"]["mode"]["enum"].as_array().unwrap();
    let choices: BTreeSet<_> = choices.iter().map(|choice| choice.as_str().unwrap()).collect();
    assert!(modes.len() > 10 && modes.iter().all(|mode| choices.contains(mode.as_str())));
    // The error for an unknown mode lists those that there are.
    let error = client.call("quote", json!({"path": "a.txt", "query": {"mode": "?"}})).unwrap_err();
    assert_eq!(error.split('`').skip(3).step_by(2).collect::<BTreeSet<_>>(), choices);
}

#[test]
fn a_bad_call_gets_a_hint() {
    let folder = folder(&[("a.txt", STORY.as_bytes())]);
    let mut client = Client::new(&folder, &["--root", "."]);
    for (arguments, hint) in [
        (json!({"path": "a.txt", "request": "summarise it"}), "lines 5 to 10"),
        (json!({"path": "a.txt", "request": "line 99"}), "has 8 lines"),
        (json!({"path": "a.txt"}), "either `request` or `query`"),
        (json!({"request": "line 1"}), "missing field `path`"),
        (json!({"path": "a.txt", "query": {"mode": "page"}}), "expected one of `slice`"),
        (json!({"path": "a.txt", "request": "line 1", "page_size": 100_001}), "at most 100000"),
        (json!({"path": "b.txt", "request": "line 1"}), "list_documents"),
        (json!({"path": ".", "request": "line 1"}), "not a regular file"),
    ] {
        let error = client.call("quote", arguments).unwrap_err();
        assert!(error.contains(hint), "{error}");
    }
    assert_eq!(client.send("tools/call", json!({"name": "summarise"}))["error"]["code"], -32602);
}

#[test]
fn a_changed_file_is_read_afresh_and_its_cursors_are_refused() {
    let folder = folder(&[("a.txt", b"One two.")]);
    let mut client = Client::new(&folder, &["--root", "."]);
    let cursor = &client.call("quote", json!({"path": "a.txt", "request": "word 1"})).unwrap()["cursor"];
    let step = json!({"path": "a.txt", "request": "next word", "cursor": cursor});
    assert_eq!(client.call("quote", step.clone()).unwrap()["passages"][0]["text"], "two.");
    fs::write(folder.path().join("a.txt"), "Six ten.").unwrap();
    assert!(client.call("quote", step).unwrap_err().contains("stale"));
    assert_eq!(client.first_word("a.txt").unwrap(), "Six");
}

#[test]
fn nothing_hidden_under_a_root_can_be_read_or_searched() {
    let folder = folder(&[
        ("a.txt", b"Open."),
        (".env", b"Secret."),
        (".git/config", b"Secret."),
        (".notes/b.txt", b"Mine."),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(".env", folder.path().join("link.txt")).unwrap();
    let mut client = Client::new(&folder, &["--root", ".", "--root", ".notes"]);
    let (whole, missing) = (folder.path().join(".env"), client.first_word("none").unwrap_err());
    for path in
        [".env", ".git/config", "./.git/../.env", ".git/../a.txt", "link.txt", whole.to_str().unwrap()]
    {
        assert!(client.first_word(path).unwrap_err().ends_with(&missing["none".len()..]), "{path}");
    }
    assert_eq!(client.call("search_documents", json!({"text": "secret"})).unwrap()["documents"], json!([]));
    assert_eq!(
        [client.first_word("./a.txt"), client.first_word("b.txt")],
        [Ok(json!("Open.")), Ok(json!("Mine."))]
    );
}

#[test]
fn the_size_limit_holds_for_packed_files_too() {
    let large = "word ".repeat(300_000);
    let folder =
        folder(&[("a.txt", large.as_bytes()), ("a.gz", &gzip(large.as_bytes())), ("b.gz", &gzip(b"Small."))]);
    let mut client = Client::new(&folder, &["--root", ".", "--max-size", "1"]);
    for path in ["a.txt", "a.gz"] {
        assert!(client.first_word(path).unwrap_err().contains("limit of 1 MiB"));
    }
    assert_eq!(client.first_word("b.gz").unwrap(), "Small.");
}

#[test]
fn listings_come_in_pages() {
    let names: Vec<_> = (100..350).map(|n| format!("{n}.txt")).collect();
    let files: Vec<_> =
        names.iter().map(String::as_str).chain([".hidden/a.txt"]).map(|name| (name, &b"x"[..])).collect();
    let folder = folder(&files);
    let mut client = Client::new(&folder, &["--root", "."]);
    let (first, next) = client.paths(json!({}));
    let (second, end) = client.paths(json!({"after": next}));
    assert_eq!((first.len(), end), (200, Value::Null));
    assert_eq!([first, second].concat(), names);
    assert_eq!(client.paths(json!({"contains": "349.TXT"})).0, ["349.txt"]);
}

#[test]
fn a_name_that_two_roots_share_needs_its_whole_path() {
    let folder = folder(&[("x/a.txt", b"Ex"), ("y/a.txt", b"Why"), ("y/b.txt", b"Bee")]);
    let mut client = Client::new(&folder, &["--root", "y", "--root", "x"]);
    assert!(client.first_word("a.txt").unwrap_err().contains("several roots"));
    assert_eq!(client.first_word("b.txt").unwrap(), "Bee");
    let words: Vec<_> =
        client.paths(json!({})).0.iter().map(|path| client.first_word(path).unwrap()).collect();
    assert_eq!(words, ["Ex", "Why", "Bee"]);
}

#[cfg(unix)]
#[test]
fn only_regular_files_under_the_root_are_read() {
    let folder = folder(&[("root/sub/a.txt", b"Inside"), ("root/-", b"Dash"), ("root-2/b.txt", b"Outside")]);
    // On macOS the temporary folder is behind a link.
    let at = |name: &str| folder.path().canonicalize().unwrap().join(name);
    for (target, link) in
        [("root/sub/a.txt", "root/in"), ("root-2/b.txt", "root/out"), ("root-2", "root/away")]
    {
        std::os::unix::fs::symlink(at(target), at(link)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").arg(at("root/pipe")).status().unwrap().success());
    let mut client = Client::new(&folder, &["--root", "root"]);

    assert_eq!(client.paths(json!({})).0, ["-", "in", "sub/a.txt"]);
    for path in ["in", "sub/../sub/a.txt", at("root/sub/a.txt").to_str().unwrap()] {
        assert_eq!(client.first_word(path).unwrap(), "Inside");
    }
    for path in
        ["../root-2/b.txt", "../root-2/none.txt", "out", "away/b.txt", at("root-2/b.txt").to_str().unwrap()]
    {
        assert!(client.first_word(path).unwrap_err().contains("no such file under the roots"), "{path}");
    }
    // Whether a folder outside exists makes no difference.
    for way in ["../root-2/../root", "../none/../root", "away/../root", "../root-2/b.txt/../../root"] {
        assert!(client.first_word(&format!("{way}/in")).unwrap_err().contains("no such file"), "{way}");
    }
    assert_eq!(client.first_word("../root/in").unwrap(), "Inside");
    let by_link = at("root/away/b.txt");
    let mut other = Client::new(&folder, &["--root", at("root/away").to_str().unwrap()]);
    assert_eq!(other.first_word(by_link.to_str().unwrap()).unwrap(), "Outside");
    assert!(client.first_word("pipe").unwrap_err().contains("not a regular file"));
    assert_eq!(client.first_word("-").unwrap(), "Dash");
}

#[test]
fn a_root_must_be_a_folder() {
    let folder = folder(&[("a.txt", b"x")]);
    for root in ["a.txt", "none"] {
        let output = seams(&folder).args(["mcp", "--root", root]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(root));
    }
}

#[test]
fn a_line_that_cannot_be_read_gets_a_reply_and_the_server_goes_on() {
    let folder = folder(&[("a.txt", b"One.")]);
    let mut client = Client::new(&folder, &["--root", "."]);
    let call = |text: &[u8]| {
        [br#"{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":""#, text, br#""}}"#].concat()
    };
    for (line, code, id) in [
        (b"hello".to_vec(), -32700, Value::Null),
        (br#"{"jsonrpc":"2.0","id":7,"#.to_vec(), -32700, Value::Null),
        (call(br"\ud800"), -32700, json!(7)),
        (call(b"\xff"), -32700, json!(7)),
        (call(&vec![b'a'; 17 << 20]), -32600, json!(7)),
        (br#"{"id":"x"}"#.to_vec(), -32600, json!("x")),
        // Neither a blank line nor a bad notification is answered.
        (b"\n{\"method\":\"\\ud800\"}\n[]".to_vec(), -32600, Value::Null),
    ] {
        let reply = client.send_line(line);
        assert_eq!((&reply["error"]["code"], &reply["id"]), (&json!(code), &id), "{reply}");
        assert_eq!(client.first_word("a.txt").unwrap(), "One.");
    }
}

#[test]
fn a_word_that_has_no_part_is_refused_within_a_scope_too() {
    let folder = folder(&[("a.txt", STORY.as_bytes())]);
    let mut client = Client::new(&folder, &["--root", "."]);
    let arguments =
        json!({"path": "a.txt", "request": "find \"tide\" case sensitive", "within": "chapter II"});
    assert!(client.call("quote", arguments).unwrap_err().contains("no account of “case sensitive”"));
}

#[test]
fn the_revision_that_requires_batches_is_not_offered() {
    let folder = folder(&[]);
    for (asked, is_offered) in [("2025-06-18", true), ("2025-03-26", false)] {
        let params = json!({"protocolVersion": asked, "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}});
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params});
        let reply = Client::new(&folder, &["--root", "."]).send_line(message.to_string());
        assert_eq!(reply["result"]["protocolVersion"] == asked, is_offered, "{reply}");
    }
}

#[test]
fn a_query_may_be_as_loose_as_its_schema() {
    let folder = folder(&[("a.txt", STORY.as_bytes())]);
    let mut client = Client::new(&folder, &["--root", "."]);
    for (query, within, understood) in [
        (
            json!({"mode": "slice", "unit": "line", "from": 3.0, "to": null, "text": "", "all": false}),
            "",
            "line 3",
        ),
        (json!({"mode": "sections", "from": 2}), "", "heading 2"),
        (
            json!({"mode": "search", "text": "harbour", "whole_words": true}),
            "",
            "the first match of “harbour” as whole words",
        ),
        (json!({"mode": "search", "text": "tide"}), "chapter II", "the first match of “tide” in chapter 2"),
    ] {
        let answer =
            client.call("quote", json!({"path": "a.txt", "query": query, "within": within})).unwrap();
        assert_eq!((&answer["understood"], &answer["note"]), (&json!(understood), &Value::Null));
    }
    let answer = client.call(
        "quote",
        json!({"path": "a.txt", "query": {"mode": "slice", "unit": "line", "in": 2}, "size": 5}),
    );
    assert_eq!(answer.unwrap()["note"], r#"Unknown arguments were ignored: "size", "in"."#);
}

#[test]
fn a_search_goes_through_every_document_in_pages() {
    let many = "The tide came in. ".repeat(250);
    let folder = folder(&[
        ("a.txt", b"One tide."),
        ("b.bin", b"%PDF-1.4 tide"),
        ("c/many:1.txt", many.as_bytes()),
        ("d.txt", b"The sea went out at dawn."),
        ("e.gz", &gzip(b"A tideline.")),
    ]);
    let mut client = Client::new(&folder, &["--root", "."]);
    let (mut found, mut skipped, mut cursor) = (Vec::new(), Vec::new(), json!(""));
    while !cursor.is_null() {
        let page = client.call("search_documents", json!({"text": "TIDE", "cursor": cursor})).unwrap();
        for document in page["documents"].as_array().unwrap() {
            let passages = document["passages"].as_array().unwrap();
            assert!(passages.len() <= 100);
            found.extend(passages.iter().map(|it| (document["path"].clone(), it["start"].clone())));
        }
        skipped.extend(page["skipped"].as_array().cloned().unwrap_or_default());
        cursor = page["next"].clone();
    }
    let wanted =
        [("a.txt", 0)].into_iter().chain((0..250).map(|n| ("c/many:1.txt", 18 * n))).chain([("e.gz", 0)]);
    assert_eq!(found, wanted.map(|(path, start)| (json!(path), json!(start))).collect::<Vec<_>>());
    assert!(matches!(&skipped[..], [reason] if reason.to_string().contains("b.bin")), "{skipped:?}");

    let whole =
        client.call("search_documents", json!({"text": "tide", "whole_words": true, "contains": "e.gz"}));
    assert_eq!(whole.unwrap()["documents"], json!([]));
    let near = client.call("search_documents", json!({"text": "the sea went out at dusk"})).unwrap();
    assert_eq!(near["nearest"][0]["near"]["differences"], json!([{"quoted": "dusk", "found": "dawn"}]));
    assert!(client.call("search_documents", json!({"text": " "})).unwrap_err().contains("needs a phrase"));
}

#[test]
fn an_outline_comes_in_pages() {
    let text: String = (1..=150).map(|n| format!("# Part {n}\n\n## Notes\n\nNone.\n\n")).collect();
    let folder = folder(&[("a.md", text.as_bytes())]);
    let mut client = Client::new(&folder, &["--root", "."]);
    let mut outline = |arguments| client.call("outline", arguments).unwrap();
    assert_eq!(outline(json!({"path": "a.md"}))["next"], 200);
    let rest = outline(json!({"path": "a.md", "after": 200, "depth": 1}));
    assert_eq!(
        rest["sections"][0],
        json!({"number": 201, "title": "Part 101", "depth": 1, "line": 601, "words": 4})
    );
    assert_eq!((rest["sections"].as_array().unwrap().len(), &rest["next"]), (50, &Value::Null));
}

#[test]
fn every_tool_takes_markup_and_passes_on_every_notice() {
    let russian =
        encoding_rs::WINDOWS_1251.encode("Сегодня утром шёл дождь. Мы остались дома и читали книги.").0;
    let folder =
        folder(&[("a.html", b"<html><h1>Tides</h1><p>The <b>tide</b> is out."), ("b.txt", &russian)]);
    let mut client = Client::new(&folder, &["--root", "."]);
    let mut call = |tool, arguments| client.call(tool, arguments).unwrap();
    let answer = call("quote", json!({"path": "a.html", "request": "the last sentence"}));
    assert_eq!(
        (&answer["passages"][0]["plain"], &answer["note"]),
        (&json!("The tide is out."), &Value::Null)
    );
    assert_eq!(call("outline", json!({"path": "a.html", "as": "html"}))["sections"][0]["title"], "Tides");
    assert_eq!(call("search_documents", json!({"text": "tide is"}))["documents"][0]["matches"], 1);
    for (result, notice) in [
        (call("quote", json!({"path": "b.txt", "request": "line 1"})), "read as windows-1251"),
        (call("outline", json!({"path": "b.txt"})), "read as windows-1251"),
        (call("search_documents", json!({"text": "дождь"}))["documents"][0].take(), "read as windows-1251"),
    ] {
        assert!(result["note"].as_str().unwrap().contains(notice), "{result}");
    }
}
