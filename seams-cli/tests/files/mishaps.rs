//! Kills, full disks, permissions, links and odd names: each ends clearly, with nothing corrupt.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::thread;
use std::time::Instant;

use crate::sandbox::{Run, SEAMS, Sandbox, numbers, prose};

#[test]
fn killed_at_random_and_rerun_it_gives_a_clean_run_s_outputs() {
    let sandbox = Sandbox::new();
    for book in 0..24 {
        sandbox.write(format!("d/{book}-0.txt"), prose(book, 10_000 * (book as usize % 8 + 1)));
    }
    let start = Instant::now();
    sandbox.run("corpus d -q --out-dir clean").clean();
    let (whole_run, clean) = (start.elapsed(), sandbox.files("clean"));

    let mut kills = 0;
    for (round, moment) in numbers(7).take(12).enumerate() {
        let out = format!("out{}", round / 3);
        fs::create_dir_all(sandbox.path(&out)).unwrap();
        let flag = ["", "--overwrite-all", "--clear-restart-log"][moment % 3];
        let arguments = format!("corpus d -q -j 3 --out-dir {out}");
        let mut child = sandbox.command(&format!("{arguments} {flag}")).spawn().unwrap();
        thread::sleep(whole_run * (moment % 100) as u32 / 100 / (round as u32 % 3 + 1));
        child.kill().unwrap();
        kills += usize::from(child.wait().unwrap().code().is_none());

        for (name, contents) in sandbox.files(&out) {
            assert!(name.ends_with(".part") || contents == clean[&name], "{name} is not whole");
        }
        if round % 3 == 2 {
            sandbox.run(&arguments).clean();
            assert!(sandbox.files(&out) == clean);
        }
    }
    assert!(kills > 0, "every run ended before its kill");
}

#[test]
fn a_write_that_runs_out_of_room_keeps_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a-0.txt", "Short.").run("corpus d -q").clean();
    sandbox.write("d/a-0.txt", prose(1, 300_000));
    let before = sandbox.files("d");

    // A limit on file size stands in for a small disk, which only a privileged test could mount.
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" corpus d";
    let output = sandbox.program("sh", "-c").args([script, SEAMS]).output().unwrap();
    Run::from(output).says(1, &["cannot write d/a-0_seams2.txt", "1 failed"]);
    assert!(sandbox.files("d") == before);

    sandbox.run("corpus d").says(0, &["1 split"]);
    let rows = sandbox.run("split --format tsv d/a-0.txt").clean();
    assert!(sandbox.read("d/a-0_seams2.txt") == rows);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_reported_once() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a-0.txt", "One.").write("d/b-0.txt", "Two.");
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = sandbox.command("split d").stdout(full).output().unwrap();
    Run::from(output).says(1, &["No space left"]);
    symlink("/dev/full", sandbox.path("stats")).unwrap();
    sandbox.run("corpus d --stats-out stats").says(1, &["cannot write stats: No space left"]);
}

#[test]
fn what_cannot_be_read_or_written_is_named() {
    let sandbox = Sandbox::new();
    for name in ["d/a-0.txt", "d/b-0.txt", "d/shut/c-0.txt"] {
        sandbox.write(name, "Hello.");
    }
    // Root may read anything, so the binary runs as nobody, from a place that nobody can reach.
    assert!(sandbox.program("cp", "").args([SEAMS, "seams"]).status().unwrap().success());
    let is_root = sandbox.path("seams").metadata().unwrap().uid() == 0;
    let run = |arguments| {
        let mut command = sandbox.program(sandbox.path("seams"), arguments);
        if is_root {
            command.uid(65534);
        }
        Run::from(command.output().unwrap())
    };
    let set_modes = |modes: &[(&str, u32)]| {
        for &(name, mode) in modes {
            fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(&[("", 0o777), ("d/a-0.txt", 0), ("d/shut", 0), ("d", 0o555)]);

    let denied = ["d/a-0.txt: Permission denied", "d/shut: Permission denied"];
    assert_eq!(run("split d").says(1, &denied), "Hello.\n");
    run("corpus d").says(1, &["Permission denied", "--out-dir"]);
    run("corpus d --out-dir o").says(1, &denied);
    assert_eq!(sandbox.names("o"), ["b-0_seams2.txt"]);
    set_modes(&[("d", 0o755), ("d/shut", 0o755)]);
}

#[test]
fn links_are_followed_once_and_loops_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("d/real/a-0.txt", "Inside.").write("away/b-0.txt", "Outside.");
    sandbox.write("beside-0.txt", "Beside.").write("target", "Linked.");
    let links = [
        ("real", "d/alias"),
        ("../away", "d/far"),
        ("../target", "d/file-0.txt"),
        ("..", "d/real/loop"),
        ("..", "d/up"),
    ];
    for (target, link) in links {
        symlink(target, sandbox.path(link)).unwrap();
    }
    let skipped = ["d/alias: skipped", "d/real/loop: skipped", "d/up: skipped"];
    assert_eq!(sandbox.run("split d").says(0, &skipped), "Outside.\nLinked.\nInside.\n");
    sandbox.run("corpus d").says(0, &skipped);
    assert_eq!(sandbox.stats()["files_processed"], 3);

    symlink("self-0.txt", sandbox.path("d/self-0.txt")).unwrap();
    sandbox.run("corpus d").says(1, &["self-0.txt: Too many levels", "3 up to date"]);
}

#[test]
fn an_input_behind_a_link_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a-0.txt", "One.").write("d/a-0_seams2.txt", "Two.");
    symlink("a-0_seams2.txt", sandbox.path("d/b-0.txt")).unwrap();
    sandbox.run("corpus d").says(0, &["is taken"]);
    assert_eq!(sandbox.read("d/b-0.txt"), "Two.");
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let sandbox = Sandbox::new();
    let folder = File::open(sandbox.write("d/a-0.txt", "One.").path("d")).unwrap();
    folder.lock().unwrap();
    sandbox.run("corpus d").says(1, &["another `seams corpus`"]);
}

#[test]
#[cfg(target_os = "linux")]
fn odd_names_are_kept_and_remembered() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    let stems: [&[u8]; 7] =
        [b"a b", b"new\nline", b"-\"q\"\t*", b"\xFF", b"\xFE", "été".as_bytes(), &[b'n'; 242]];
    let name = |stem: &[u8], end: &str| OsStr::from_bytes(&[b"d/", stem, end.as_bytes()].concat()).to_owned();
    for (number, stem) in stems.into_iter().enumerate() {
        sandbox.write(name(stem, "-0.txt"), format!("Book {number}."));
    }
    sandbox.run("corpus d").says(0, &["7 split"]);
    for (number, stem) in stems.into_iter().enumerate() {
        let rows = sandbox.read(name(stem, "-0_seams2.txt"));
        assert_eq!(rows, format!("0\tBook {number}.\t(1,1,1,8)\n"));
    }
    assert_eq!(crate::sandbox::json_rows(&sandbox.run("split --format jsonl d").clean()).len(), 7);

    sandbox.write(name(&[b'm'; 249], "-0.txt"), "No room.").write("d/\x1B[2J-0.txt", "%PDF-1.7");
    sandbox.run("corpus d").says(1, &["File name too long", "\\u{1b}[2J", "7 up to date"]);
    sandbox.run("split a\u{202E}b").says(1, &["a\\u{202e}b"]);
}

#[test]
fn the_file_that_is_printed_to_is_never_read() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a", "One.").write("d/out", "");
    let run = |arguments| {
        let out = File::options().append(true).open(sandbox.path("d/out")).unwrap();
        Run::from(sandbox.command(arguments).stdout(out).output().unwrap())
    };
    run("split -j 1 d").clean();
    run("split d/out").says(1, &["d/out: this input is also the output"]);
    let out = || File::options().read(true).append(true).open(sandbox.path("d/out")).unwrap();
    let looped = sandbox.command("split").stdin(out()).stdout(out()).output().unwrap();
    Run::from(looped).says(1, &["standard input: this input is also the output"]);
    assert_eq!(sandbox.read("d/out"), "One.\n");
}

#[test]
fn an_output_is_no_more_open_than_its_input_or_what_it_replaces() {
    let sandbox = Sandbox::new();
    let set_mode =
        |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    let is_private = |name| sandbox.path(name).metadata().unwrap().mode() & 0o077 == 0;
    sandbox
        .write("d/a.txt", "One.")
        .write("d/b.txt", "Two.")
        .write("d/c.txt", "Three.")
        .write("d/s/d.txt", "Four.");
    set_mode("d/a.txt", 0o600);
    set_mode("d/s", 0o700);
    sandbox.run("corpus -q d --out-dir o").clean();
    assert!(is_private("o/a_seams2.txt") && is_private("o/s"));
    for name in ["o/b_seams2.txt", "d/c.txt", "run_stats.json", "o/.seams_restart.jsonl"] {
        set_mode(name, 0o600);
    }
    sandbox.write("d/b.txt", "Again.").run("corpus -q d --out-dir o").clean();
    assert!(
        ["o/b_seams2.txt", "o/c_seams2.txt", "run_stats.json", "o/.seams_restart.jsonl"]
            .into_iter()
            .all(is_private)
    );
}

#[test]
fn a_file_that_shrinks_while_it_is_read_is_an_error() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.write("a", prose(1, 6_000_000)).command("split -j 1 a").spawn().unwrap();
    // Its first rows show that it has begun, and it cannot go far until the rest are taken.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    File::options().write(true).open(sandbox.path("a")).unwrap().set_len(3_000_000).unwrap();
    Run::from(child.wait_with_output().unwrap()).says(1, &["a: the file changed while it was read"]);
}

#[test]
fn a_file_named_with_a_dash_can_be_a_book() {
    let sandbox = Sandbox::new();
    sandbox.write("-", "One.").run("corpus -q ./- --format text").clean();
    assert_eq!(sandbox.read("-_seams2.txt"), "One.\n");
}
