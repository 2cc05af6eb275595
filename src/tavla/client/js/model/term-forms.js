// The forms in which each language writes the glossary's terms, as patterns for whole words in
// small letters.
//
// Everyday words, such as checker, point and hit, are left out, and so are those that mostly mean
// something else. Where two patterns fit at one place, the earlier counts; `other_sense` takes the
// phrases in which a term's word is not that term.

const POINT = "(?:2[0-4]|1\\d|[1-9])";
const STEP = `(?:bar|${POINT})(?:/(?:off|${POINT})\\*?)+(?:\\([234]\\))?`;

const IN_ANY_LANGUAGE = {
  // One checker moves down, so 1/3 and 11/36 are fractions.
  notation: `(?!1/\\d|2/3|3/4)${STEP}(?: ${STEP})*(?![/%])`,
  marks: "\\?[!?]",
  pr: "pr",
};

const en = {
  other_sense: "to spare|covers? (?:the |more )?(?:distance|ground)",
  home_board: "home boards?",
  outfield: "outfields?",
  bar_point: "bar[ -]points?",
  bar: "bar(?!/)",
  midpoint: "mid-?points?",
  back_checkers: "back checkers?",
  blot: "blots?",
  made_point: "made points?|kapı",
  cover: "cover(?:s|ed|ing)?",
  gele: "gele",
  hit_and_run: "hit[ -]and[ -]run|pick-and-pass",
  bearing_in: "(?:bear|bears|bearing) in(?! mind)",
  bearing_off: "(?:bear|bears|bearing|borne)[ -]off",
  clear: "clear(?:s|ed|ing)|clear(?= (?:your|the|it|from)\\b)",
  mars: "mars|gammons?",
  points_to_go: "(?:\\d+ points?|\\d+|points) to go",
  pip: "pip counts?|pips?",
  race: "races?|racing",
  contact: "contact",
  direct_shot: "(?:in)?direct (?:shots?|range)",
  shot: "shots?",
  builder: "builders?",
  spare: "spare checkers?|spares?",
  slot: "slot(?:s|ted|ting)?",
  split: "split(?:s|ting)?",
  anchor: "anchor(?:s|ed|ing)?",
  prime: "prim(?:es?|ed|ing)",
  buried: "bur(?:y|ies|ied|ying)",
  attack: "attack(?:s|ed|ing)?",
  closed_board: "closed (?:home )?boards?",
  holding_game: "holding games?",
  back_game: "back ?games?",
  equity: "equity|equities",
  loss: "blunders?|mean loss|loss(?= of \\d[.,]\\d)",
  ply: "ply|plies",
  rollout: "rollouts?",
  standard_error: "standard error",
  assisted: "assisted",
  cube: "doubling cube",
};

/** The endings of a Turkish noun: plural, possessive, case, and -ki or -dir. */
const NOUN = [
  "(?:l[ae]r)?",
  "(?:[ıiuü]?n|s?[ıiuü])?",
  "(?:[yn]?[aeıiuü]|n?[dt][ae]n?|n?[ıiuü]n|y?l[ae])?",
  "(?:ki|[dt][ıiuü]r)?",
].join("");
const ANY = "[a-zçğıöşü]*";

const tr = {
  other_sense: [
    `açık (?:ara|renk${ANY}|hane${ANY}|kapı${ANY})|(?:hane|yol|ön)${NOUN} açık${NOUN}|açıkla`,
    `${ANY}[ae] değer(?! )|(?:riske|buna|ona) değer`,
    "en gerideki", // the rearmost, as in a bear-off
  ].join("|"),
  outfield: `dış saha${NOUN}`,
  bar_point: `bar hane${NOUN}`,
  bar: `kırı[kğ]${NOUN}`,
  midpoint: `orta hane${NOUN}`,
  back_checkers: `gerideki (?:iki |bir )?pul${NOUN}`,
  blot: `açı[kğ]${NOUN}`,
  gele: "gele(?:dir|si|ye)?",
  hit_and_run: `vur-kaç${NOUN}`,
  clear: `boşalt${ANY}`,
  mars: `mars${NOUN}`,
  points_to_go: `bitişe \\d+ sayı${NOUN}`,
  pip: `pip sayı${NOUN}|pip${NOUN}`,
  race: `yarış${NOUN}`,
  contact: `temas${NOUN}`,
  direct_shot: `(?:doğrudan|dolaylı) kır${ANY}`,
  shot: `kırma (?:şans|zar)${NOUN}|kıran zar${NOUN}`,
  builder: `yapıcı pul${NOUN}|yapıcı${NOUN}`,
  spare: `yedek pul${NOUN}`,
  slot: `kapıya başla${ANY}`,
  split: `ayır(?!t)${ANY}`,
  anchor: `çapa${NOUN}|geride(?:ki)? kapı${NOUN}`,
  prime: `duvar${NOUN}`,
  buried: `göm${ANY}`,
  attack: `saldır${ANY}`,
  closed_board: `kapalı ev${NOUN}`,
  holding_game: `bekleme oyun${NOUN}`,
  back_game: `geri oyun${NOUN}`,
  equity: `değer${NOUN}`,
  loss: `ortalama kay[bı]p?${NOUN}|\\d,\\d+ kayıp|kayıp(?= \\d,\\d)`,
  ply: `derinli[kğ]${NOUN}`,
  rollout: `sonuna dek oynat${ANY}`,
  standard_error: `standart hata${NOUN}`,
  assisted: "yardımlı",
  cube: `katlama zar${NOUN}`,
};

const nl = {
  other_sense: "gele (?:pijl|stip|ring|rand)[a-z]*|de achterste schijf",
  closed_board: "(?:gesloten|dicht) (?:thuis)?bord",
  home_board: "thuisbord(?:en)?",
  outfield: "buitenveld(?:en)?",
  bar_point: "balkpunt(?:en)?",
  bar: "balk",
  midpoint: "middenpunt(?:en)?",
  back_checkers: "achterste (?:schijf|schijven)",
  blot: "blots?",
  made_point: "bezet punt(?! \\d)|bezette punten|kapı",
  cover: "dek(?:t|ken)?|gedekte?",
  enter: "inbrengen|ingebracht",
  gele: "gele",
  hit_and_run: "slaan en doorlopen",
  bearing_in: "thuisbreng(?:en|t)",
  bearing_off: "uitspelen|uitspeelt|uitgespeeld",
  clear: "opruim(?:en|t)|opgeruimd",
  mars: "mars|marsen|gammon",
  points_to_go: "nog \\d+ (?:punt |punten )?nodig",
  pip: "piptelling(?:en)?|pips?",
  race: "races?",
  contact: "contact",
  direct_shot: "(?:in)?directe? (?:schot|schoten)",
  shot: "schot|schoten",
  builder: "bouwers?",
  spare: "reserveschij(?:f|ven)",
  split: "splits(?:t|en|ing)?|gesplitste?",
  anchor: "ankers?",
  prime: "primes?",
  buried: "begraaft?|begraven",
  attack: "aanval(?:t|len)?|aangevallen",
  holding_game: "wachtspel(?:len)?",
  back_game: "backgames?",
  equity: "waarde",
  loss: "blunders?|gemiddelde verlies|\\d,\\d+ verlies|verlies(?= van \\d,\\d)",
  ply: "diepte",
  rollout: "rollouts?",
  standard_error: "standaardfout",
  assisted: "met hulp",
  cube: "verdubbelsteen",
};

/** @type {Record<string, Record<string, string>>} */
export const FORMS = {
  en: { ...IN_ANY_LANGUAGE, ...en },
  tr: { ...IN_ANY_LANGUAGE, ...tr },
  nl: { ...IN_ANY_LANGUAGE, ...nl },
};
