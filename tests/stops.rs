//! Each language's spec ends a sentence at the stops of every script, with a space after them or none.

use seams_spec::built_in;

/// Each is two sentences in its own script, around a stop that no spec of those scripts need share.
const TEXTS: [[&str; 2]; 7] = [
    ["今日は雨です。", "明日は晴れます。"],
    ["你去吗？", "我去。"],
    ["आज बारिश है।", "कल धूप होगी।"],
    ["ថ្ងៃនេះមានភ្លៀង។", "ស្អែកមានថ្ងៃ។"],
    ["آج بارش ہے۔", "کل دھوپ ہوگی۔"],
    ["Այսօր անձրև է։", "Վաղը արև է։"],
    ["ዛሬ ዝናብ ነው።", "ነገ ፀሐይ ነው።"],
];

fn languages() -> impl Iterator<Item = (&'static str, seams::Splitter<'static>)> {
    let names = built_in::ALL.iter().filter(|spec| spec.fine.is_some()).map(|spec| spec.name);
    names.filter_map(|name| Some((name, seams::built_in(name)?)))
}

fn assert_two(sentences: [&str; 2]) {
    for (name, splitter) in languages() {
        for text in ["", " "].map(|gap| sentences.join(gap)) {
            let found: Vec<&str> = splitter.sentences(text.as_str()).map(|it| it.text()).collect();
            assert_eq!(found, sentences, "{name}");
        }
    }
}

#[test]
fn no_script_comes_back_as_one_lump() {
    TEXTS.into_iter().for_each(assert_two);
}

#[test]
fn each_sentence_terminal_ends_one() {
    let spec = "format = 2\nextends = 'classic'\nkinds.all = '[\\p{Sentence_Terminal}]'";
    let sets = seams_spec::Spec::parse("all.toml", spec).unwrap().model.char_sets;
    let stops = sets.last().unwrap().iter().flat_map(|range| range.start()..=range.end());
    // Japanese has its own rule for the wide dot, which Latin letters take as initials do.
    let stops: Vec<char> = stops.filter(|&stop| !stop.is_ascii() && stop != '．').collect();
    assert!(stops.len() > 150);
    for stop in stops {
        assert_two([&format!("Words went on{stop}"), "Others came"]);
    }
}

#[test]
fn what_clings_to_a_stop_stays_with_it() {
    let cases = [
        "本当？！|はい。",
        "「雨です。」と言った。|晴れ。",
        "धैर्य रखो ॥१॥ |सच बोलो।",
        "३．५ ठीक।|हाँ",
        "“ठीक है।” |वह गया।",
    ];
    for case in cases {
        let text = case.replace('|', "");
        let found: Vec<&str> = seams::ENGLISH.sentences(text.as_str()).map(|it| it.text()).collect();
        assert_eq!(found, case.split('|').map(str::trim).collect::<Vec<_>>());
    }
}

#[test]
fn khmer_needs_no_space_after_a_question_or_a_quotation() {
    let sentences = ["តើភ្លៀងទេ?", "គាត់ថា \"ភ្លៀងហើយ។\"", "យើងទិញស្វាយ ចេក ។ល។", "ស្អែកមានថ្ងៃ៕", "ចប់"];
    for (name, splitter) in languages().filter(|(name, _)| name.starts_with("multilingual")) {
        let text = sentences.concat();
        let found: Vec<&str> = splitter.sentences(text.as_str()).map(|it| it.text()).collect();
        assert_eq!(found, sentences, "{name}");
    }
}
