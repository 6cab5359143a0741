//! Every word and phrase that Seams understands in a request, each with one meaning.
//!
//! The order of the rows does not matter: the longest phrase at a place is taken. Phrases are in lower case,
//! without apostrophes, and with spaces for hyphens.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::meaning::Meaning::{self, *};
use crate::query::Unit::{Line, Paragraph, Sentence, Word};

/// The most words in a phrase.
pub(crate) const LONGEST_PHRASE: usize = 6;

/// How many "a few lines" or "the opening lines" are.
pub(crate) const FEW: i64 = 3;

#[rustfmt::skip]
const PHRASES: &[(Meaning, &str)] = &[
    // What people type for the words of headings, which come from the English spec.
    (Division("chapter"), "chp, chpt, chaper, chapt"),
    (Division("section"), "heading, header, subheading"),
    (DocumentOr(PAGE), "page"), (Division(PAGE), "pg"),
    (Ordinal(1), "frist"), (Ordinal(4), "forth"), (Ordinal(8), "eigth"), (Ordinal(9), "nineth"),
    (Ordinal(12), "twelth"), (Cardinal(40), "fourty"),
    // What is counted.
    (Unit(Word), "word, wrd"),
    (Units(Word), "words, wrds"),
    (Unit(Line), "line, ln, l, row, lne, lien"),
    (Units(Line), "lines, lns, ll, rows"),
    (Unit(Sentence), "sentence, sent, sentance, sentense, scentence, senence, setence, sentnce"),
    (Units(Sentence), "sentences, sents, sentances, sentenses, scentences, setences"),
    (Unit(Paragraph), "paragraph, para, par, parag, graf, pgph, ¶, stanza, paragrah, paragrpah, paragaph, \
        pargraph, paragrph, paragragh, paragraf, paragrap, pharagraph, block of text, prgh"),
    (Units(Paragraph), "paragraphs, paras, pars, grafs, ¶ ¶, stanzas, paragrahs, paragrpahs, pargraphs, \
        paragaphs, blocks of text"),
    (Measure, "characters, chars, letters, bytes, kb, kilobytes, mb, megabytes, pages"),

    // Positions.
    (Ordinal(-1), "last, final, ultimate, concluding, terminal, lastmost, very last, endmost, hindmost, \
        rearmost, latest, most recent"),
    (Ordinal(-2), "penultimate, next to last, next to the last, next to final, next last"),
    (Ordinal(-3), "antepenultimate"),
    (Cardinal(1), "single"),
    (Cardinal(2), "couple, couple of, a couple, a couple of, pair of, a pair of"),
    (Cardinal(FEW), "few, a few, several, handful of, a handful of, trio of"),
    (Cardinal(6), "half a dozen, half dozen"),
    (Start, "start, starts, starting, started, begin, begins, beginning, began, opening, opens, opener, top, \
        topmost, uppermost, initial, leading, lead, head, outset, front, commence, commences, commencing, \
        earliest, introductory, kick off, kicks off, kicking off, start off, starts off, start out, \
        starts out, lead off, leads off, begining, beggining, incipit, kicks things off, kick things off, \
        get going, gets going, get underway, get under way, foremost, leadoff, begun, commencement, \
        get started, gets started, inaugural, frontmost, leads with, onset, set out, sets out, kickoff, \
        top most, upper most"),
    (End, "end, ends, ending, ended, closing, closes, closer, bottom, bottommost, tail, tail end, finish, \
        finishes, finishing, finale, conclude, concludes, wrap up, wraps up, wrapped up, wind up, winds up, \
        wind down, sign off, signs off, trailing, eof, close out, closes out, finish up, finish off, \
        round off, stops, turn out, turns out, concluded, wrap things up, wraps things up, end things, \
        finished, closed, parting, leave off, leaves off, the back, counting backwards, counting backward, \
        going backwards, from behind, wrapping up, rounds off, rounds out, round out, finishes up, \
        finishes off, terminate, terminates, culminate, culminates, end up, ends up, wound up, winds down, \
        signoff, the foot, draw to a close, draws to a close, draw to an end, draws to an end, bottom most, \
        lowermost"),
    (Middle, "middle, mid, midpoint, mid point, center, centre, central, halfway, half way, midway, \
        middlemost, centermost, centremost, median, halfway through, half way through, midway through, \
        halfway down, halfway point, halfway mark, midway point, dead center, dead centre, midsection, \
        midmost, the heart, half way point, halfway in, middle most"),
    (Next, "next, nxt, following, subsequent, succeeding, upcoming, ensuing, another, more, further, \
        additional, continue, continuing, go on, carry on, keep going, keep reading, read on, move on, \
        moving on, proceed, advance, resume, go forward, move forward, step forward, skip forward, \
        skip ahead, jump ahead, jump forward, move ahead, fast forward, next page, next up, \
        continue reading, resume reading, carry on reading, forthcoming, press on, push on, move along, \
        keep on, keep it going, keep them coming, the coming"),
    (Previous, "previous, prev, preceding, prior, earlier, foregoing, go back, going back, back up, \
        step back, move back, skip back, jump back, scroll back, rewind, backtrack, take me back, \
        previous page, preceeding, backing up, roll back, wind back, scroll backwards"),
    (Forward, "forward, forwards, ahead, down, later"),
    (Back, "back, backward, backwards, up, ago"),
    (All, "all, every, each, everything, each and every, every single, every last, all of them"),
    (Whole, "whole, entire, full, complete, entirety, entirely, completely, in full, in its entirety, \
        unabridged, the lot, whole lot, whole thing, whole shebang, whole enchilada, cover to cover, \
        front to back, all the way through, straight through, uncut, fully, every word of it, \
        every last bit, every bit, every last word, unshortened, untruncated, unredacted, from a to z, \
        soup to nuts, in toto, whole nine yards, the works, leaving nothing out, leave nothing out, \
        without skipping anything, without leaving anything out, without omitting anything, \
        nothing left out, nothing omitted, no omissions, without omissions, no cuts, without cuts, \
        every part of, every piece of, complete form, full form"),
    (Rest, "rest, remainder, remaining, whats left, whatever is left, whatevers left, what is left, \
        what remains, leftover"),

    // What joins positions.
    (From, "from, since, as of, counting from, counted from, counting back from, counting up from, \
        counting backwards from, counting backward from, back from, up from, in from, pick up at, \
        pick up from, resume at, resume from"),
    (To, "to, onto, on to, over to, down to, into, →"),
    (UpTo, "through, thru, until, till, til, up to, upto, up until, up till, up through, through to, \
        as far as, up to and including, through and including, to and including, all the way to, read to, \
        no further than, stop after, stopping after, ending after, down through, on through, \
        all the way down to, all the way up to"),
    (After, "after, past, beyond, below, follows, follow, underneath, beneath, subsequent to, afterwards, \
        afterward, thereafter, greater than, later than, higher than, further on from"),
    (Before, "before, prior to, above, precedes, precede, ahead of, previous to, leading up to, \
        up to but not including, earlier than, less than, lower than, preceded, in front of"),
    (Between, "between"),
    (And, "&, plus, along with, together with, as well as, followed by"),
    (Except, "except, except for, but not, apart from, other than, excluding, besides, minus, skip, \
        skipping, omit, omitting, leave out, leaving out, without, bar, save for, aside from, not including, not counting, with the exception of, \
        leaving aside, outside, outside of"),
    (But, "but"),
    (Onward, "onward, onwards, on out, +, ff, and on, and so on, and up, going forward, on down, \
        and keep going, and keep reading, and continue, and carry on, and later, and following, and forward, \
        or later, and down"),

    // Sections. The words that name and number headings come from seams-text.
    (Outline, "chapters, sections, headings, headers, table of contents, toc"),
    (Short("introduction"), "intro"),
    (Short("references"), "refs, reference list, list of references"),
    (Short("summary"), "the summary"),
    (Named, "called, titled, entitled, named, headed, labelled, labeled, under, with the title, \
        with the heading"),

    // Statistics.
    (Stats, "stats, statistics, stat, metrics, overview, length, size, how long, how big, how large, \
        how short, how lengthy, how wordy, how much text, word count, wordcount, word counts, line count, \
        line counts, sentence count, sentence counts, paragraph count, paragraph counts, character count, \
        char count, page count, counts, totals, wc, filesize, metadata, by the numbers, numbers on, \
        measurements, dimensions, word total, is it long, is it short, is it a long, is this long, \
        is it big, the numbers, is this a long, how longs, how huge, how extensive, how small, \
        how substantial, how hefty, how sizable, how verbose, how much is there, how much content, \
        how much writing, how much reading, summary statistics, summary stats, vital statistics, \
        vital stats, vitals, key statistics, key stats, extent, reading time, long or short, short or long, \
        a short document, a long document, a long one, a short one, a long read, a quick read, size it up, \
        size up, numerical breakdown, word breakdown, tallies, analytics, properties, linecount, \
        describe the document, describe this document, describe the file, describe this file, the figures"),
    (HowMany, "how many, number of, no of, # of, amount of, count, count up, tally, tally up, total, \
        quantity of, counting up, add up, tot up, total up, num of, how man, how meny"),

    // Searching.
    (Find, "find, find me, finding, locate, locate me, locating, look up, looking up, lookup, spot, \
        track down, hunt down, pinpoint, highlight, point me to, point to, point out, looking for, dig up, \
        seek, seek out, identify, im looking for, i am looking for, were looking for, sniff out, seek for, \
        ferret out, root out, zero in on, home in on, hone in on, fnd, flag, trace, if you found, \
        if you located"),
    (Search, "search, searching, grep, ctrl f, ctrl + f, cmd f, cmd + f, control f, scan, hunt, comb, scour, \
        query, look for, check for, search through, scan through, look through, comb through, search up, \
        serach, seach, im searching, i am searching, do a lookup, do a search, run a search, searches, \
        dig through, sift through, rummage through, trawl, filter for, look around for, look out for, \
        keyword search, text search"),
    (Look, "look, look at, looking, looking at, check, checking, go through, take a look, have a look, peek, \
        glance, skim"),
    (Mention, "mention, mentions, mentioned, mentioning, discuss, discusses, discussed, discussing, \
        talk about, talks about, talked about, talking about, speak of, speaks of, speak about, \
        speaks about, spoken of, spoken about, refer to, refers to, referred to, referring to, reference, \
        referenced, referencing, cover, covers, covered, covering, touch on, touches on, touched on, \
        touch upon, touches upon, touched upon, touching on, bring up, brings up, brought up, address, \
        addresses, addressed, addressing, deal with, deals with, dealt with, dealing with, describe, \
        describes, described, describing, explain, explains, explained, explaining, define, defines, \
        defined, defining, introduce, introduces, introduced, use, uses, used, using, cites, cited, citing, \
        go into, goes into, get into, gets into, allude to, alludes to, comment on, comments on, \
        write about, writes about, wrote about, written about, matching, involving, involve, involves, \
        think about, think of, thinks about, thinks of, feel about, make reference to, makes reference to, \
        make any reference to, make mention of, makes mention of, make any mention of, consider, considers, \
        considered, examine, examines, examined, explore, explores, explored, investigate, investigates, \
        investigated, tackle, tackles, tackled, treat, treats, raise, raises, raised, acknowledge, \
        acknowledges, acknowledged, delve into, delves into, dive into, dives into, look into, looks into, \
        goes over, speak to, speaks to, hint at, hints at, remark on, remarks on, report on, reports on, \
        weigh in on, weighs in on, focuses on, name drop, name drops, namecheck, invoke, invokes, invoked, \
        brings in, talks of, talk on, talks on, learn about, alluded to, commented on, mentionned, metioned, \
        mentiond, has to do with, pertains to, relates to, concerns, naming"),
    (Contain, "contain, contains, containing, contained, include, includes, including, included, have, has, \
        having, feature, features, featuring, hold, holds"),
    (Appear, "appear, appears, appeared, appearing, occur, occurs, occurred, come up, comes up, came up, \
        show up, shows up, showed up, turn up, turns up, crop up, crops up, pop up, pops up, found, \
        be found, present, exist, exists, repeated, listed, featured, get a mention, gets a mention, \
        make an appearance, located, figure in, figures in, cropped up, popped up, turned up, shown up, \
        surfaces, surfaced, arise, arises, recur, recurs, ring a bell, ring any bells, come into it, \
        comes into it, makes an appearance, occurring, seen, apear, apears"),
    (Say, "say, says, said, saying, state, states, stated, written, reads, goes, have to say, has to say, \
        tell us, worded, phrased, printed, wrote, writes, typed, reproduced, has got to say, \
        have got to say, tells us, spelled out"),
    (About, "about, regarding, concerning, re, related to, relating to, pertaining to, on the subject of, \
        on the topic of, on the matter of, with regard to, in regard to, with respect to, to do with, \
        in relation to, abt, as regards, with regards to, in regards to, on the question of, \
        on the issue of, in connection with, in terms of, when it comes to, wrt, devoted to, dedicated to, \
        relevant to"),
    (MentionOf, "mention of, occurrence of, occurence of, instance of, reference to, use of, usage of, \
        appearance of, match for, match of, hit for, discussion of, discussion on, discussion about, \
        sign of, example of, allusion to, citation of, result for, take on, stance on, position on, view on, \
        views on, view of, perspective on, coverage of, treatment of, trace of, mention about, ref to, \
        definition of, talk of"),
    (MentionsOf, "mentions of, occurrences of, occurences of, instances of, references to, uses of, \
        usages of, appearances of, matches for, matches of, hits for, hits on, results for, frequency of, \
        examples of, allusions to, citations of, refs to, mentions for, sightings of, repetitions of, \
        occurrences for"),
    (Passage, "bit, passage, place, portion, piece, segment, excerpt, snippet, chunk, stretch, quotation, \
        the quote, a quote, the spot, point, occurrence, instance, match, hit, time, location, something, \
        anything, stuff, material, span, area, fragment"),
    (Facts, "info, information, details, facts, figures, particulars"),
    (Passages, "parts, bits, passages, places, spots, portions, excerpts, snippets, quotes, quotations, \
        occurrences, occurences, instances, matches, hits, times, locations, appearances"),
    (Label, "phrase, term, string, keyword, key word, expression, name, substring, topic of, subject of"),
    (Everywhere, "everywhere, wherever, whenever, throughout, how often, how frequently, how many times, \
        number of times, every time, each time, everytime, all the times, every place, every spot, \
        each spot, globally, how common, how frequent, how regularly, each place, more than once"),
    (Anywhere, "anywhere, somewhere, at all, at any point, ever, someplace, or not"),
    (WholeWord, "whole word, whole words, as a whole word, as whole words, whole word only, whole words only, \
        only whole words, as a word, as a separate word, as a standalone word, as a complete word, \
        as a full word, as an exact word, as its own word, exact word, standalone word, complete word, \
        on its own, by itself, matching whole words, match whole words, \
        matching whole words only, match whole words only, with word boundaries, not as part of another word, \
        not as part of a word, not inside other words, no partial matches, \
        not inside longer words, not inside another word, not part of another word, not as a substring, \
        no substrings, not substrings, not parts of other words, not part of other words, not parts of words, \
        not partial matches, excluding partial matches, word boundaries, on word boundaries, separate word, stand alone word, \
        as a stand alone word, as a word on its own, exact word only, full word, entire word, standalone"),
    (Headless, "not counting headings, not counting the headings, not counting the heading, \
        not counting the title, without headings, without the headings, without the heading, \
        without its heading, without the title, without its title, excluding headings, excluding the heading, \
        excluding the title, ignoring headings, ignoring the headings, ignoring the heading, ignoring the title, \
        skipping headings, skip the heading, skipping the heading, minus the heading, no heading, no headings, \
        not the heading, not the title, not including the heading, after the heading, after the title"),
    (Context, "context, surrounding, surrounds, surround, surroundings, either side, each side, both sides, \
        before and after, before or after, above and below, neighbouring, neighboring, adjacent, nearby, \
        previous and following, preceding and following"),
    (Whether, "if, whether, whether or not"),
    (Exists, "is there, are there, was there, were there, any, theres, there is, there are, got any"),

    // The document.
    (Document, "document, documents, doc, docs, file, files, paper, papers, text, texts, essay, report, \
        story, novel, manuscript, pdf, transcript, memo, note, notes, post, draft, attachment, upload, \
        poem, script, contract, email, readme, speech, thesis, study, tale, manual, writeup, write up, \
        source, body, writing, work, thing, documnet, docuemnt, txt, agreement, narrative, prose, blog post, \
        books, articles, storys, novels, reports, essays, log, logs, lecture, lyrics, chat, message, blog, \
        webpage, textbook, dissertation, proposal, docu, doco, dokument, handout, printout, submission, \
        whitepaper, white paper, preprint, publication, screenplay, novella, memoir, newsletter"),
    (Contents, "contents, content, full text, fulltext, raw text, plain text"),
    (It, "it, this, here, there, this one, that one, them, these, current, current one"),
    (Author, "author, authors, writer, narrator, they, he, she, anyone, anybody, someone, somebody, writers, \
        the researchers"),

    // Asking.
    (Read, "read, reading, reread, re read, recite, reciting, quote, quoting, show, showing, display, \
        displaying, print, printing, output, dump, copy, copying, paste, echo, repeat, repeating, reproduce, \
        transcribe, type out, write out, spell out, spit out, read out, read off, read back, read through, \
        read to me, read to us, print out, dictate, narrate, speak, relay, cat, view, hear, listen to, \
        extract, extracting, pull up, pulling up, put up, reveal, render, replay, play, play back, \
        rattle off, reel off, write down, type up, cite, emit, regurgitate, lay out, call up, shw, sho, \
        raed, reed, type, let me see, lets see, let me read, lets hear, call out, jot down, copy out, \
        copy down, put down, spill, unload, blurt out, spit back, parrot, spool out, run off, read over, \
        read aloud, voice, vocalize, utter, intone, restate, reprint, retype, reiterate, preview, exhibit, \
        write back, make a copy of, a copy of, a printout of, a transcript of, a readout of, a dump of, \
        readout, rd, rread, shwo, pritn, quoted, recitation, say back, stream, unfurl, if you quoted, \
        if you printed, if you recited, if you displayed, if you repeated"),
    (List, "list, listing, enumerate, list out, list of, collect, gather"),
    (Close, "close, stop, stopping"),
    (Open, "open, open up"),
    (Ask, "give, giving, gimme, get, getting, fetch, fetching, grab, grabbing, pull, pulling, pull out, \
        retrieve, return, provide, supply, send, sending, share, sharing, bring, hand, hand over, pass, \
        tell, telling, remind, recall, see, seeing, load, select, pick, pick out, pick up, take, take me, \
        go, going, goto, jump, jumping, skip to, skipping to, skip down to, move, scroll, navigate, turn, \
        flip, hop, head to, head over to, switch, zoom, go up to, scroll up to, want, wants, wanna, wanted, \
        need, needed, require, would like, id like, wed like, would love, id love, like to, love to, \
        id appreciate, would appreciate, lets, let me, lemme, let us, let me have, lets have, can i, \
        could i, may i, might i, can we, could we, shall we, can i have, could i have, may i have, \
        might i have, can we have, could we have, ill have, ill take, can you, could you, would you, \
        will you, can u, could u, might you, would you mind, do you mind, mind, care to, how about, \
        what about, hit me with, throw, toss, shoot, serve, serve up, feed, slip, fish out, dig out, snag, \
        surface, isolate, interested in, curious, wonder, wondering, know, find out, help me, \
        walk me through, take me through, run through, go over, try, request, requesting, hoping, hope, \
        im after, i am after, any chance, any chance of, is it possible, would it be possible, possible, \
        able to, are you able to, do a, run, run a, perform, calculate, compute, measure, access, deliver, \
        confirm, verify, focus on, revisit, check out, put, head down, head over, head back, head up, \
        refresh my memory, jog my memory, cant remember, dont remember, cant recall, remember, forgot, \
        missed, didnt catch, didnt hear, have you got, do you have, have we got, care about, \
        just care about, only care about, start me off, do you know, if you could just, \
        would you be able to, do you think you could, do you think you can, think you could, \
        do you suppose you could, do you reckon you could, why dont you, why dont we, why not, cant you, \
        couldnt you, wont you, i think i need, i think i want, i think id like, make out, cant make out, \
        cant see, cant read, cant find, dont suppose you could, trouble you for, bother you for, ask for, \
        asking for, ask you to, hook me up with, furnish, produce, obtain, offer, bring me, point me at, \
        direct me to, lead me to, guide me to, zoom in on, limit it to, stick to, fancy, keen to, dying to, \
        eager to, curious about, wish, wish to, gotta, got to, need to know, hand me, send over, fire off, \
        pop over to, leap, zip, cut to, drop down to, drop me at, land on, lets start with, lets begin with, \
        why not start with, can we start with, can we begin with, need help, help with, if you showed, \
        if you gave, if you told, if you fetched, if you sent, if you pulled up, trying, attempting, \
        struggling"),
    (What, "what, whats, which, wat, wats, whatre, whatd, whatever, whatve, whichever"),
    (How, "how, hows, howd"),
    (Where, "where, wheres, whereabouts, when, in which"),

    // Words that hold a sentence together.
    (Be, "is, are, was, were, be, been, being, am, had, gets, got"),
    (Do, "do, does, did"),
    (The, "the, teh, those, their"),
    (A, "a, an, some"),
    (That, "that"),
    (Of, "of"),
    (In, "in, inside, within, at, across, out of, limited to, restricted to, confined to"),
    (On, "on, upon"),
    (For, "for"),
    (With, "with, by"),
    (Speaker, "i, im, ive, id, ill, we, weve"),
    (Listener, "you, youre, youve, youd, u, ya"),
    (ItIs, "its, thats, heres, it is, that is, this is, it was, that was"),
    (Personal, "my, your, our, his, her, yourself, mine, yours, him"),
    (Not, "not, dont, do not, never, cant, cannot, wont, didnt, doesnt, isnt, wasnt, shouldnt, no need to, \
        stop reading"),
    (Aside, "because, cause, cuz, so that, as i, since i, while, though, although, unless, in case, and i, \
        for my, for our, so i can, so we can, so i know"),
    (Verbatim, "verbatim, word for word, exactly, exact, exact words, exact wording, precise words, \
        actual words, wording, precisely, literally, as written, as is, as it is, as it is written, \
        as its written, as it appears, as they appear, as it stands, unchanged, unaltered, unedited, \
        letter for letter, line by line, word by word, aloud, out loud, without paraphrasing, \
        without summarizing, without summarising, without changes, without changing anything, \
        no paraphrasing, no summary, no summaries, no changes, no commentary, character for character, \
        one by one, one at a time, one after another, in turn, in sequence, unmodified, untouched, intact, \
        faithfully, accurately, word perfect, to the letter, as printed, as typed, as it was written, \
        as it reads, as originally written, in the original, exact text, no edits, without edits, \
        without editing, no paraphrase, not a summary, not a paraphrase, not paraphrased, not summarized, \
        not summarised, without commentary, without comment, no rewording, without rewording, \
        without alteration, sic, slowly, carefully, clearly, original form"),
    (Polite, "please, pls, plz, plse, pleas, pretty please, kindly, thanks, thank you, thx, ty, tia, ta, \
        cheers, many thanks, thanks a lot, thanks so much, thank you so much, thank you very much, \
        thanks in advance, thanks a bunch, thanks a million, much appreciated, appreciate it, much obliged, \
        for me, for us, to me, to us, if you can, if you could, if you would, if you will, if you please, \
        if possible, if you dont mind, if you wouldnt mind, if thats ok, if thats okay, \
        if its not too much trouble, when you can, when you get a chance, when you have a moment, \
        when you get a moment, when you have a second, when you get a sec, whenever youre ready, \
        be so kind as to, be kind enough to, do me a favor, do me a favour, be a dear, would be great, \
        would be nice, would be helpful, would be lovely, would help, will do, real quick, right now, \
        right away, asap, once more, one more time, once again, again, excuse me, pardon me, mate, buddy, \
        dude, bro, pal, my friend, sir, lol, by any chance, by the way, btw, all good, all done, all set, \
        sorry to bother you, sorry to interrupt, if youd be so kind, id be grateful, would be good, \
        would be fine, would be perfect, would be awesome, would be useful, would be appreciated, would do, \
        dear all, hi all, thanks all, all alone, and nothing more, and nothing else, nothing more, \
        nothing else, no more, and no more, are we talking, are we talking about, on me, when youre ready, \
        when you are ready, when you have time, when you have a minute, when you get a minute, \
        at your convenience, at your leisure, no rush, will suffice, would suffice, should do, is enough, \
        will be enough, is fine, is all i need, if you have a moment, if you have time, if you have a sec, \
        if youre able, if you are able, if its no trouble, if thats alright, if that is ok, if i may, \
        would you kindly, be so good as to, thanks a ton, thanks kindly, thank you kindly, id be obliged, \
        sorry to be a pain, in the chat, pleeease, plss, tysm, myself, for myself"),
    (Filler, "me, us, just, only, now, then, so, also, too, well, ok, okay, k, alright, all right, right, \
        oh, um, uh, umm, hmm, er, ah, yes, yeah, yep, no, nope, sure, great, good, cool, nice, perfect, \
        fine, actually, really, very, simply, quick, quickly, briefly, maybe, perhaps, possibly, probably, \
        like, out, off, over, along, away, straight, directly, immediately, specifically, specific, precise, \
        actual, literal, original, raw, itself, alone, own, number, numbers, numbered, nr, nos, #, №, :, \
        position, inclusive, inclusively, both, range, spanning, can, could, would, will, may, might, \
        should, shall, must, go ahead, go ahead and, first of all, first off, first things first, firstly, \
        lastly, finally, last but not least, at last, to begin with, a second, one second, a sec, one sec, \
        a moment, a minute, wait, hold on, hang on, anyway, instead, rather, please do, assistant, bot, \
        come, comes, came, coming, sits, lies, falls, stands, happens, happen to, roughly, approximately, \
        around, altogether, overall, in total, in all, all together, all told, long, basic, attached, \
        uploaded, given, provided, above mentioned, absolute, even, way, all the way, as, counting, smack, \
        bang, make up, makes up, made up of, consist of, comprise, worth, more or less, for now, this time, \
        today, on screen, on the screen, in order, question, quick question, dear, things, little, \
        look like, looks like, near, towards, toward, left, handy, already, still, breakdown, rundown, \
        have to, has to, hi, hello, hey, hiya, yo, howdy, good morning, good afternoon, good evening, sorry, \
        or so, or thereabouts, ish, occupies, occupy, sit, sitting, resides, direct, real, yup, alrighty, \
        okey, righto, num, together, combined, respectively"),

    // Other tasks, and idioms that only sound like positions.
    (Other, "summarize, summarise, summarizing, summarising, summary, the summary of, sum up, synopsis, \
        gist, tldr, tl dr, recap, paraphrase, rephrase, reword, rewrite, write, compose, create, generate, \
        invent, translate, translation, edit, revise, proofread, correct, fix, improve, polish, simplify, \
        shorten, lengthen, expand, condense, change, modify, alter, update, replace, swap, delete, remove, \
        erase, cut, drop, add, insert, append, merge, split, sort, reverse, format, bold, underline, \
        italicize, italicise, capitalize, capitalise, indent, make, convert, analyze, analyse, analysis, \
        interpret, interpretation, critique, criticize, criticise, review, evaluate, assess, rate, grade, \
        judge, compare, clarify, elaborate, explanation, mean, means, meaning, meant, definition, think, \
        thought, thoughts, opinion, feel, believe, agree, why, who, whos, whose, wrong, typo, typos, error, \
        errors, mistake, mistakes, grammar, tone, theme, main, longest, shortest, best, worst, better, \
        favorite, favourite, random, suggest, recommend, draw, sing, call, dial, save, ignore, forget, \
        cancel, undo, rhyme, rhymes, synonym, love, loved, liked, hate, hated, i like, i read, i see, \
        ive read, i have read, in your own words, in plain english, in french, in spanish, in german, \
        in other words, whats the bottom line, what is the bottom line, the bottom line is, any last words, \
        famous last words, have the last word, get the last word, first in line, next in line, last in line, \
        second in line, finish line, front line, punch line, read between the lines, between the lines, \
        along the lines, last night, last week, next week, last year, next year, \
        thanks for, thank you for, thats all, thats it, whats up, copy that, the end of the day, \
        line of work, line of business, start over, start again, next question, last question, \
        first question, line them up, no use, as a result, for example, for instance, bottom line :, \
        any good, in the first place, hold up, holds up, make sense, makes sense, \
        search me, word on the street, in italian, in chinese, in japanese, in portuguese, in russian, simplified, summarized, summarised, \
        translated, paraphrased, rewritten, reworded, corrected, sum it up, sum this up, sum that up, \
        sum them up, boil it down, break it down, wrap it up, dumb it down, tidy it up, clean it up"),
];

/// What follows the last dot in the name of a document.
pub(crate) const FILE_ENDINGS: [&str; 8] = ["txt", "md", "markdown", "rst", "text", "gz", "pdf", "docx"];

/// Words whose dot ends no clause.
pub(crate) const SHORTENED: [&str; 4] = ["ch", "chap", "sect", "vol"];

/// The passages that are matches.
pub(crate) const OCCURRENCE: &[&str] = &[
    "occurrence",
    "occurrences",
    "instance",
    "instances",
    "match",
    "matches",
    "hit",
    "hits",
    "time",
    "times",
    "place",
    "appearance",
];

/// Words that are still known with a letter left out, or two changed over.
#[rustfmt::skip]
pub(crate) const OFTEN_MISTYPED: &[&str] = &[
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "twelfth", "last",
    "final", "penultimate", "chapter", "section", "sentence", "sentences", "paragraph", "paragraphs",
];

/// Words that ask whether a quotation is right. Elsewhere they have their usual meanings, or none.
#[rustfmt::skip]
pub(crate) const CHECKING: &[&str] = &[
    "verify", "confirm", "validate", "fact", "double", "accurate", "accurately", "accuracy", "correct", "correctly",
    "misquote", "misquoted", "misquoting", "genuine", "authentic", "closest", "nearest", "similar", "against", "really", "actually",
];

/// What such a request calls the quotation.
pub(crate) const QUOTATION: &[&str] = &["quote", "the quote", "a quote", "quotation", "quoted", "citation"];

/// The verbs of a request about speech, besides those that mean "say".
pub(crate) const SPEAKING: &[&str] = &[
    "speak", "speaks", "speaking", "spoke", "spoken", "utter", "utters", "uttered", "tells us", "asks",
    "exclaims", "cries", "shouts",
];

/// What such a request calls the speech.
pub(crate) const SPEECH: &[&str] =
    &["dialogue", "dialog", "dialogues", "dialogs", "speeches", "conversation", "conversations", "remarks"];

/// What asks for its speaker.
pub(crate) const WHO: &[&str] = &["who", "who's", "who’s", "whom", "character"];

/// The kind of division that pages are. They are numbered as sections are.
pub(crate) const PAGE: &str = "page";

/// Names that stand for the same section.
pub(crate) const SAME_SECTION: &[&[&str]] = &[
    &["methods", "methodology"],
    &["conclusion", "concluding remarks"],
    &["references", "bibliography", "works cited"],
    &["acknowledgements", "acknowledgments"],
    &["related work", "prior work", "previous work", "literature review"],
    &["results", "findings"],
    &["introduction", "intro"],
    &["prologue", "prolog"],
    &["epilogue", "epilog"],
];

/// In a section, the names of its own heading and of its epigraph.
pub(crate) const TITLE: &str = "title";
pub(crate) const EPIGRAPH: &str = "epigraph";

/// The name of the section that lists the others.
pub(crate) const OUTLINE: &str = "table of contents";

/// The meaning of a whole phrase.
pub(crate) fn look_up(phrase: &str) -> Option<Meaning> {
    static INDEX: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| entries().collect());
    INDEX.get(phrase).copied()
}

pub(crate) fn entries() -> impl Iterator<Item = (&'static str, Meaning)> {
    let own = PHRASES.iter().flat_map(|&(meaning, list)| list.split(", ").map(move |it| (it, meaning)));
    // These are headings in a book, but in a request they are more likely its own words.
    let is_loose = |phrase: &str| {
        ["summary", "finale", "copyright"].contains(&phrase)
            || ["'", "the ", "page"].iter().any(|it| phrase.contains(it))
    };
    let of_headings =
        seams_text::HeadingWords::english().entries().filter(move |(phrase, _)| !is_loose(phrase));
    own.chain(of_headings.filter_map(|(phrase, word)| Some((phrase, Meaning::of_heading(word)?))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_phrase_has_two_meanings() {
        let mut seen = HashMap::new();
        let twice: Vec<_> = entries()
            .filter_map(|(phrase, meaning)| Some((phrase, meaning, seen.insert(phrase, meaning)?)))
            .collect();
        assert_eq!(twice, []);
    }
}
