//! Turns of phrase, each with a plainer way to say the same. `pattern` explains the notation.

use super::anchor::Reader;
use super::pattern::rewrite;
use crate::query::Query;
use crate::request::wording::Wording;

#[rustfmt::skip]
const REWORDINGS: &[(&str, &str)] = &[
    ("~i <any> and|so need|want|wanted <any2>", "<any2>"),
    ("<count> things|passages|quotes|excerpts|bits : <any>", "<any>"),
    ("<any> ~and all of <part>", "<any> and the whole of <part>"),

    ("<any>? p|pp|pgs <count> <any2>?", "<any> page <count> <any2>"),
    ("~on? what|which pages ~is|~do <any> ~mention|~appear ~on?", "every mention of <any>"),
    ("~how_long ~is <title> ~in? <unit>?", "how long is <title>"),
    ("finish|complete this|that? <unit>? :? <quoted>", "find <quoted>"),
    ("what|which stories|tales|poems|essays|pieces ~is ~in <any>", "list the headings"),
    ("what|which page ~do <part> ~start ~on?", "the pg containing the first word of <part>"),
    ("what|which page ~do <title> ~start ~on?", "the pg containing the first word of <title>"),

    ("what|which <kind> ~do <any> first ~appear|~mention ~in?", "the <kind> containing the first mention of <any>"),

    // A section's own heading.
    ("title|name of <part>", "the section called “title” in <part>"),
    ("epigraph|motto to|of|for|in <part>", "the section called “epigraph” in <part>"),
    ("~is <part> ~called", "the section called “title” in <part>"),
    ("~each? <kind> title|titles|names", "the section called “title” in each <kind>"),
    ("titles|names of ~each? <kinds>", "the section called “title” in each <kinds>"),

    // Speech.
    ("~how|~what ~do <name> reply|answer|respond to <quoted>", "the paragraph after <quoted>"),
    ("~where ~do <name> ~say <any>", "what does <name> say about <any>"),
    ("quotes|quotations|remarks|lines by|from <name> ~about <any>", "what does <name> say about <any>"),
    ("speech|speeches ~where <name> ~mention <any>", "what does <name> say about <any>"),
    ("whose line|lines|words|quote|speech ~is <any>", "who says <any>"),
    ("<any> line|lines|piece|bit of dialogue|dialog|speech <any2>?", "<any> dialogue <any2>"),
    ("<any>? ~where <name> ~say ~he|~it? ~is? <quoted>", "what does <name> say about <quoted>"),

    // Scopes that stand elsewhere than at the end.
    ("~how ~do <any> <edge> <ask>? first|last|final|opening|closing? <several>? <unit>", "the <edge> <several> <unit> of <any>"),
    ("~how ~do <title> <edge>", "the <edge> paragraph of <title>"),
    ("<any> <unit> <link> <scope> <that> <any2>", "<any> <unit> <that> <any2> <link> <scope>"),
    ("<owner> <position> <clause>", "the <position> <clause> in <owner>"),
    ("<any> of <part> and its <clause>", "<any> of <part> and the <clause> of <part>"),
    ("<any> and ~give|~read its <clause>", "the <clause> of <any>"),
    ("~in <noun> <that> <any> , <any2>", "<any2> in the <noun> <that> <any>"),
    ("<unit> that|which <edge> <noun> <that> <any>", "the <edge> <unit> of the <noun> <that> <any>"),
    ("for ~each <kind> <any>", "<any> of each <kind>"),
    ("<any> for ~each <kind>", "<any> of each <kind>"),
    ("<any> per <kind>", "<any> of each <kind>"),
    ("<any> of|from|in each of <count>? <kinds>", "<any> of each <kinds>"),
    ("<any> of|from ~all <count>? <kinds>", "<any> of each <kinds>"),
    ("<edge> <units> of|from|in <parts>", "the <edge> <units> of <parts>"),
    ("~how_many <unit> ~do <any> <that> <any2> ~have", "how many <unit> in <any> <that> <any2>"),
    ("~search <ask>? <side> <any> for <any2>", "search for <any2> <side> <any>"),

    // Titles that are not called so.
    ("<any> of <title> ~and of? <title2> <kinds>?", "<any> of <title> and <any> of <title2>"),
    ("<any> the <title> section|chapter <any2>?", "<any> <title> <any2>"),
    ("<any> under ~called? heading? <title> <any2>?", "<any> in <title> <any2>"),
    ("under heading? <title> <any>", "<any> in <title>"),
    ("<any> ~after <title> heading", "<any> in <title>"),
    ("<any>? <unit> ~is|~is_there? of|~in <title> <any2>?", "<any> <unit> in <title> <any2>"),
    ("<any>? <quoted> ~in <title>", "<any> <quoted> in <title>"),
    ("<kind> <side> <title>", "the <kind> <side> <title>"),
    ("<title> ~and <title2> <kinds>", "<title> and <title2>"),
    ("<kinds> <title> ~and <title2>", "<title> and <title2>"),
    ("<kinds> <title> ~to|~through <title2>", "from <title> to <title2>"),

    // Ranges.
    ("~passage? that? start|starts|starting|begin|begins|beginning with|at|from <any> and? \
      end|ends|ending|stop|stops|stopping|finish|finishing with|at <any2>", "from <any> to <any2>"),
    ("from <quoted> ~to|~through ~end of that|its? <noun>", "from <quoted> to the <noun> containing <quoted>"),
    ("~rest of that? <noun> ~after <quoted>", "from the sentence after <quoted> to the <noun> containing <quoted>"),
    ("<part> ~start? from|at <quoted> ~onward|on?", "from <quoted> to the end of <part>"),
    ("~start? from|at <any>? <quoted> ~onward|on", "from <any> <quoted> to the end"),
    ("~start from|at|with <quoted> <ask>? ~through|~to ~end", "from <quoted> to the end"),
    ("~next? from <quoted> ~to|~through ~end of <noun>", "from <quoted> to the <noun> containing <quoted>"),
    ("~next from <quoted>", "from <quoted> to the end"),
    ("<kind> between <kinds> <count> and <count2>", "the <kind> after <kind> <count> before <kind> <count2>"),
    ("everything|text between <scope> and <scope2>", "everything after <scope> before <scope2>"),
    ("between <position> and <position2> ~mention_of|~mentions_of <any>", "from the <position> mention of <any> to the <position2> mention of <any>"),
    ("<unit> between <quoted> and <quoted2>", "from the sentence after <quoted> to the sentence before <quoted2>"),
    ("<any> ~before|~through <scope> starts|begins", "<any> before <scope>"),
    ("~find|~search <any> ~through ~end of <part>", "find <any> up to <part>"),
    ("<any> ~after ~end of <part>", "<any> after <part>"),
    ("<any> ~before ~start of <part>", "<any> before <part>"),
    ("~through ~end of <part>", "from the start to <part>"),
    ("<quoted> ...|… <quoted2>", "from <quoted> to <quoted2>"),

    // Searches.
    ("<any> ~where <name> and <name2> ~is? both ~mention|~appear <any2>?", "<any> with both <name> and <name2> <any2>"),
    ("passages|places|bits|parts <that> <any>? both <name> and <name2>", "paragraphs with both <name> and <name2>"),
    ("what|which stories|tales|poems|essays ~mention <any>", "every mention of <any>"),
    ("~where ~do we|i first hear|learn|read of|about <any>", "the first mention of <any>"),
    ("count <name> <any>", "how many times does <name> appear <any>"),
    ("<name> mentions|occurrences|references ~in|from <any>", "mentions of <name> in <any>"),
    ("<name> <position> mention|occurrence|appearance <any>?", "the <position> mention of <name> <any>"),
    ("mention|occurrence|match|instance <nth> of|for <any>", "the <nth> mention of <any>"),
    ("<any> <whose> name <any2>?", "<any> <whose> <any2>"),
    ("<name> count <link> <any>", "how many times does <name> appear <link> <any>"),
    ("~how_many ~mentions_of <any> ~is|~is_there <link> <any2>", "how many mentions of <any> <link> <any2>"),
    ("~next ~mention_of <any> ~after <any2>", "the first mention of <any> after <any2>"),
    ("~previous ~mention_of <any> ~before <any2>", "the last mention of <any> before <any2>"),
    ("~mention_of <any> just|right|immediately ~before <any2>", "the last mention of <any> before <any2>"),
    ("<position> <unit> <any>? to ~mention|~contain <any2>", "the <position> <unit> <any> that mentions <any2>"),
    ("<quoted> paragraph", "the paragraph containing <quoted>"),
    ("<part> : <name>", "search for <name> in <part>"),
    ("~whole_word : <any>", "search for <any> as a whole word"),
    ("~how_many? <kinds> <that> <any>", "every <kinds> <that> <any>"),

    // Context.
    ("<any>? <unit> <that> <any2> ~and|with <position>? one|ones <clause>?", "<any> <unit> <that> <any2> and the <position> <unit> <clause>"),
    ("<unit> <that> <any> ~and|with <count> <side> it", "the <unit> <that> <any> and <count> <unit> <side> it"),
    ("<position> <unit> of|in <part> ~and one <side> it", "the <position> <unit> of <part> and the <unit> <side> it"),
    ("<any> ~and|with its? neighbours|neighbors", "<any> with one sentence either side"),
    ("<count>? <unit> ~before and <count2>? <unit2>? ~after <any>", "<any> with <count> <unit> before and <count2> after"),
    ("<any> in its <unit>", "the <unit> containing <any>"),
    ("<unit> <link> <position> one <any>?", "the <unit> <link> the <position> <unit> <any>"),
    ("<any> ± <count> <unit>", "<any> with <count> <unit> either side"),
    ("<any> + / - <count> <unit>", "<any> with <count> <unit> either side"),
    ("<count>? <unit> <side> <any> ~and that <unit2>", "<any> and the <count> <unit> <side> it"),
    ("<name> ~and|with <count> <unit> <clause>", "search for <name> with <count> <unit> <clause>"),
    ("~find <any> and ~give|~read <ask>? ~next <unit> only", "the <unit> after <any>"),
    ("<unit> <nth> <side> <any>", "the <nth> <unit> <side> <any>"),
];

pub(super) fn read(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let plainer = REWORDINGS.iter().filter_map(|(pattern, template)| rewrite(wording, pattern, template));
    // A request that is already plain would be read for ever.
    let words = |text: &str| text.split_whitespace().filter(|word| *word != "the").collect::<String>();
    plainer.filter(|plainer| words(plainer) != words(wording.text)).find_map(|plainer| reader(&plainer))
}
