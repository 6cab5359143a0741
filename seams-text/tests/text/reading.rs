//! Encodings and compression, from files and from pipes.

use std::io::{self, Cursor, Read};

use encoding_rs::{
    EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};
use seams_text::{Document, Format, Input, Options, Records};

const ENGLISH: &str = "“It rained,” said Zoë. We stayed in.\r\n";
const RUSSIAN: &str = "Сегодня шёл дождь, и мы остались дома. Вечером пришли гости.\n";
const JAPANESE: &str = "今日は雨が降っていたので、家にいました。夕方に友達が来ました。\n";

/// A pipe that gives so many bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// The text and its notices, or the error, which are the same from a file and from any pipe.
#[track_caller]
fn read(bytes: &[u8]) -> Result<(String, String), String> {
    let outcome = |input: Result<Input<'_>, _>| {
        let decoded = input.and_then(|input| input.decode(1 << 20)).map_err(|error| error.to_string())?;
        let notices = decoded.notices.iter().map(ToString::to_string).collect();
        Ok((decoded.into_string(), notices))
    };
    let from_file = outcome(Input::file(Cursor::new(bytes), 0, Options::default()));
    for size in [1, 2, 3, 7, 64, 5000] {
        assert_eq!(outcome(Input::pipe(Trickle(bytes, size), Options::default())), from_file, "by {size}");
    }
    from_file
}

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn an_old_encoding_is_detected_and_announced() {
    let padded = format!("{}Zoë and Chloë ran.\n", "\u{A0}".repeat(12)).repeat(9);
    for (text, encoding) in [
        (RUSSIAN, WINDOWS_1251),
        (JAPANESE, SHIFT_JIS),
        (JAPANESE, EUC_JP),
        (JAPANESE, ISO_2022_JP),
        ("今天下雨了，我们待在家里。晚上客人来了。", GBK),
        ("오늘은 비가 왔다. 우리는 집에 있었다.", EUC_KR),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy.", WINDOWS_1250),
        (ENGLISH, WINDOWS_1252),
        ("Il processo è lungo.", WINDOWS_1252),
        ("Mały chłopiec poszedł rano do szkoły, a potem wrócił do domu.", encoding_rs::ISO_8859_2),
        ("The Encyclopædia said that the cañon was worth £5, and the Æneid ½ of that.", WINDOWS_1252),
        (&"It cost £5. ".repeat(20), WINDOWS_1252),
        (&padded, WINDOWS_1252),
    ] {
        let text = format!("A title\n\n{text}");
        let (decoded, notices) = read(&encoded(&text, encoding)).unwrap();
        assert_eq!(decoded, text);
        assert!(notices.contains(&format!("read as {};", encoding.name())), "{notices}");
    }
    let coloured = "\x1B[1mBold\x1B(B and plain.";
    assert_eq!(read(coloured.as_bytes()), Ok((coloured.into(), String::new())));
}

#[test]
fn what_a_pipe_is_taken_for_does_not_depend_on_its_first_read() {
    let mut tar = b"my notes.txt".to_vec();
    tar.resize(257, 0);
    tar.extend(b"ustar\0");
    let noise: Vec<u8> =
        b"Some words. ".iter().copied().chain((0..2000_u32).map(|it| (it * it / 7) as u8)).collect();
    for (bytes, kind) in
        [(&tar[..], "a tar"), (b"{\\rtf1 Hi.}", "an RTF"), (b"GIF89a!", "a GIF"), (&noise, "binary")]
    {
        assert!(read(bytes).unwrap_err().contains(kind));
    }
}

#[test]
fn a_zstd_frame_is_held_to_its_stated_size_and_says_what_it_needs() {
    let frame = |header: &[u8]| [b"\x28\xB5\x2F\xFD", header, b"\x29\0\0Rain."].concat();
    assert_eq!(read(&frame(b"\x20\x05")).unwrap().0, "Rain.");
    for wrong_size in [&b"\x20\x09"[..], b"\x80\0\0\0\0\0"] {
        assert!(read(&frame(wrong_size)).unwrap_err().contains("damaged"));
    }
    assert!(read(&frame(b"\x21\x07\x05")).unwrap_err().contains("dictionary"));
}

#[test]
fn a_page_is_read_in_the_encoding_that_it_declares_unless_it_is_utf8() {
    let options = Options::default().with_format(Format::Html);
    for head in [
        "<meta charset=koi8-r>",
        "<!-- <meta charset=gbk> --><META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=KOI8-R'>",
        "<?xml version='1.0' encoding='koi8-r'?>",
    ] {
        let page = format!("{head}<p>Да");
        for bytes in [encoded(&page, encoding_rs::KOI8_R), page.clone().into()] {
            let document = Document::read(Input::pipe(&bytes[..], options).unwrap(), options).unwrap();
            assert_eq!((document.plain(), document.notices()), ("Да", &[][..]), "{head}");
        }
    }
}

#[test]
fn records_keep_their_numbers_however_they_arrive() {
    let lines = "\u{FEFF}{\"id\":[1,{}],\"text\":\"A\\n\\u00e9\"}\r\n\n{\"text\":3}\n{}\n{\"text\":\"B\"} x\n{\"text\":\"C\"}";
    for size in [1, 9, 1000] {
        let input = Input::pipe(Trickle(lines.as_bytes(), size), Options::default()).unwrap();
        let mut found = Vec::new();
        for lot in Records::new(input).unwrap() {
            let lot = lot.unwrap();
            found.extend(
                lot.texts("text")
                    .map(|it| it.map(|(n, text)| format!("{n} {text}")).map_err(|bad| bad.record)),
            );
        }
        assert_eq!(found, [Ok("1 A\né".into()), Err(3), Err(4), Err(5), Ok("6 C".into())]);
    }
}
