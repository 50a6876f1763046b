//! The closed classes of words that the grammar knows. Any other word is *open*: a noun, a verb or an
//! adjective, which may stand in a clue and means nothing by itself.

use crate::english::WordList;

pub(super) static DETERMINERS: WordList =
    WordList::new("a an the his her its their this these those whoever whichever");

pub(super) static PRONOUNS: WordList = WordList::new("he she it they");

pub(super) static RELATIVES: WordList =
    WordList::new("who whom whose which that where when whoever whichever");

pub(super) static FORMS_OF_BE: WordList = WordList::new("is are was were be been being");

/// Those that can be a clause's first verb.
pub(super) static AUXILIARIES: WordList =
    WordList::new("is are was were has have had does do did will shall must");

pub(super) static PREPOSITIONS: WordList = WordList::new(
    "aboard about along around as at by down during for from in inside into like of off on onto out \
     over per through to toward towards under up upon via with",
);

/// Words that add nothing to a statement.
pub(super) static PADDING: WordList = WordList::new(
    "actually already also always certainly currently definitely exactly indeed now precisely really \
     somewhat sometime somewhere still",
);

/// Words that bear on what a clue means. A clue is refused if the grammar has not accounted for one.
pub(super) static OPERATORS: WordList = WordList::new(
    "above across adjacent adjoining after against ahead all alone although \
     am among amongst and another any anybody anyone apart away because before behind below beneath \
     beside besides between beyond both but circa close closer closest despite different double each \
     east either else eve even every everybody everyone except excluding far farther fewer fewest following \
     former half if instead latter least less many minus more most near nearby nearer nearest negative neighbor \
     neighboring neighbors neighbour neighbouring neighbours neither never next no nobody non none nor \
     north not nothing nowhere odd only onward onwards opposite or other others otherwise outside past plus pm pre preceding \
     previous prior quarter rather regardless respectively same several since so some somebody someone south than \
     then though thrice till triple twice underneath unless unlike until west whereas whether while \
     within without yet zero",
);

/// Words that make a sentence less than a fact.
pub(super) static HEDGES: WordList = WordList::new(
    "allegedly almost apparently approximately barely can could false falsely formerly hardly \
     impossible incorrect incorrectly lied likely may maybe might mistakenly nearly necessarily often once perhaps \
     possible possibly presumably previously probably rarely reportedly roughly scarcely seldom should \
     sometimes suppose supposedly supposing unlikely untrue usually would wrong wrongly",
);

/// The roots of verbs that report what someone says or thinks.
pub(super) static REPORTS: WordList = WordList::new(
    "accus alleg assert assum believ boast brag claim consid deni doubt dream fib hope \
     imagin insist pretend reckon rumor rumour say suspect swear think wish \
     wonder",
);

/// The roots of words that part two things, where most verbs join them.
pub(super) static DENIALS: WordList = WordList::new(
    "abandon absent afraid allerg avoid ban cancel declin despis detest dislik dread fail fear \
     forbid forbidden forget hate ignor incap lack loath miss omit quit refus reject scare shun skip \
     unabl unwil",
);

/// Verbs, each with the word that makes it one of [`DENIALS`].
pub(super) const PHRASAL_DENIALS: [(&str, &str); 9] = [
    ("decid", "against"),
    ("give", "up"),
    ("leav", "out"),
    ("lie", "about"),
    ("opt", "out"),
    ("pass", "on"),
    ("pass", "up"),
    ("rule", "out"),
    ("turn", "down"),
];

/// The roots of verbs that set one entrant against another.
pub(super) static RIVALRIES: WordList = WordList::new(
    "adjoin beat beaten border defeat differ edg exceed face flank follow lag outbid outdid outliv outplay \
     outran outrank outrun outscor outsold outweigh overtak overtook preced replac succeed surpass trail",
);

/// The roots of verbs that, before `to`, leave open whether the thing is done.
pub(super) static ATTEMPTS: WordList = WordList::new(
    "aspir attempt expect intend learn like need ought plan promis seem studi suppos train tri use want",
);

/// The roots of the names of categories that hold what someone is to do, so that a plan is a fact of them.
pub(super) static AIMS: WordList =
    WordList::new("aim ambit destin dream goal plan resolut target wish");

/// Those of categories that hold what someone keeps away from.
pub(super) static AVERSIONS: WordList = WordList::new("allergi avers dislik fear peev phobia");

/// Those of categories of places on a map, where `near` is as good as `at`.
pub(super) static SITES: WordList =
    WordList::new("citi island lake landmark locat mountain river site town villag");

/// Those of categories that show a puzzle to be about parents and their children.
pub(super) static FAMILIES: WordList =
    WordList::new("babi child dad daughter famili father kid mom mother mum parent son");

/// The roots of nouns for someone other than the one who is named, as in "Ann's sister".
pub(super) static RELATIONS: WordList = WordList::new(
    "aunt boss boyfriend brother classmat colleagu cousin daughter enemi father friend girlfriend \
     grandfath grandmoth husband junior mother nephew niec parent partner rival roommat senior sibl sister son spous \
     teammat twin uncl wife child",
);

/// Nouns for a person.
pub(super) static PEOPLE: WordList = WordList::new(
    "actor artist assistant athlete baker boy buyer candidate chef child client competitor contestant \
     customer cyclist dancer dentist doctor drinker driver eater employee enthusiast fan friend gentleman \
     girl guest guy keeper kid lady landlady landlord lover man member owner passenger patient person \
     player pupil racer resident rider runner sailor seller shopper singer skier smoker student swimmer \
     teacher tenant tourist trader traveler traveller visitor wearer woman worker",
);

/// The names of categories whose items stand for people, as in "the vet" and "the Dane".
pub(super) static CALLINGS: WordList =
    WordList::new("career job nation nationality occupation profession");

/// The roots of verbs for being somewhere in a row.
pub(super) static POSTURES: WordList = WordList::new("sit stand seat");

/// Those of other verbs that say no more than where something is.
pub(super) static WHEREABOUTS: WordList = WordList::new(
    "appear come find hang list live locat park place posit put resid shelv situat stay",
);

/// Words that a full stop follows without ending the sentence.
pub(super) static ABBREVIATIONS: WordList =
    WordList::new("capt col dr ft gen jr lt mr mrs ms mt no prof rev sen sgt sr st vs");

/// Past forms that do not end in `ed`, each with its verb.
#[rustfmt::skip]
const IRREGULAR: [(&str, &str); 92] = [
    ("ate", "eat"), ("beat", "beat"), ("became", "become"), ("began", "begin"), ("begun", "begin"),
    ("bid", "bid"), ("blew", "blow"), ("born", "born"), ("bought", "buy"), ("bred", "breed"),
    ("broke", "break"), ("brought", "bring"), ("built", "build"), ("came", "come"), ("caught", "catch"),
    ("chose", "choose"), ("chosen", "choose"), ("cost", "cost"), ("cut", "cut"), ("dove", "dive"),
    ("drank", "drink"), ("drawn", "draw"), ("drew", "draw"), ("driven", "drive"), ("drove", "drive"),
    ("dug", "dig"), ("eaten", "eat"), ("fed", "feed"), ("fell", "fall"), ("flew", "fly"),
    ("flown", "fly"), ("forgot", "forget"), ("fought", "fight"), ("found", "find"), ("gave", "give"),
    ("given", "give"), ("gone", "go"), ("got", "get"), ("grew", "grow"), ("grown", "grow"),
    ("heard", "hear"), ("held", "hold"), ("hid", "hide"), ("hit", "hit"), ("hung", "hang"),
    ("kept", "keep"), ("knew", "know"), ("laid", "lay"), ("led", "lead"), ("left", "leave"),
    ("lent", "lend"), ("lost", "lose"), ("made", "make"), ("met", "meet"), ("paid", "pay"),
    ("put", "put"), ("ran", "run"), ("rang", "ring"), ("read", "read"), ("rode", "ride"),
    ("said", "say"), ("sang", "sing"), ("sank", "sink"), ("sat", "sit"), ("saw", "see"),
    ("seen", "see"), ("sent", "send"), ("shot", "shoot"), ("shown", "show"), ("slept", "sleep"),
    ("sold", "sell"), ("spent", "spend"), ("spoke", "speak"), ("stole", "steal"), ("stolen", "steal"),
    ("stood", "stand"), ("struck", "strike"), ("sung", "sing"), ("sunk", "sink"), ("swam", "swim"),
    ("swore", "swear"), ("taken", "take"), ("taught", "teach"), ("thought", "think"), ("threw", "throw"),
    ("told", "tell"), ("took", "take"), ("went", "go"), ("won", "win"), ("wore", "wear"),
    ("written", "write"), ("wrote", "write"),
];

/// The verb of an irregular past form.
pub(super) fn present(word: &str) -> Option<&'static str> {
    let at = IRREGULAR.binary_search_by_key(&word, |&(past, _)| past).ok()?;
    let (_, verb) = IRREGULAR[at];
    Some(verb)
}

/// What `million` and its like multiply by.
pub(super) fn multiplier(word: &str) -> Option<u64> {
    match word {
        "dozen" => Some(12),
        "hundred" => Some(100),
        "thousand" => Some(1000),
        "million" => Some(1_000_000),
        "billion" => Some(1_000_000_000),
        _ => None,
    }
}

/// The keyword that an open word looks like a slip for. To pass over `nto` would turn a clue round.
pub(super) fn slip_for(word: &str) -> Option<&'static str> {
    const KEYWORDS: [&str; 16] = [
        "not", "never", "next", "after", "before", "left", "right", "beside", "between", "behind",
        "neither", "either", "adjacent", "opposite", "above", "below",
    ];
    static REAL: WordList = WordList::new("blow ether ever let net nether reside wither zither");
    let is_slip = |keyword: &&str| {
        // One letter changed in a short keyword mostly gives another word.
        let may_be_slip = word.len() < keyword.len()
            || keyword.len() >= 6
            || keyword.chars().all(|it| word.contains(it)) && word.len() == keyword.len();
        may_be_slip
            && word.len().abs_diff(keyword.len()) <= 1
            && strsim::osa_distance(word, keyword) == 1
    };
    if REAL.has(word) { None } else { KEYWORDS.into_iter().find(is_slip) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_irregular_verbs_are_in_the_order_that_their_search_needs() {
        assert!(IRREGULAR.is_sorted());
    }
}
