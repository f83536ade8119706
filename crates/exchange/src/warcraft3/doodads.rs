//! Which of our prototypes is nearest to each of the game's doodads.

use highground_map::pack::Effect;

use super::files::Id;

#[derive(Clone, Copy)]
pub(super) enum Nearest {
    /// One of these, by its variation.
    Tree(&'static [&'static str]),
    /// A prototype, its scale, and degrees to turn it by.
    Decor(&'static str, f64, i32),
    /// An invisible square, with its side in half cells.
    Blocker(&'static [Effect], i32),
}

const fn decor(prototype: &'static str, scale: f64) -> Nearest {
    Nearest::Decor(prototype, scale, 0)
}

const GROUND_AND_AIR: &[Effect] = &[Effect::Unwalkable, Effect::Unflyable];

/// The first row that has an id counts. Trees are listed one by one, as gates and barrels have a T second too.
const TABLE: &[(&str, Nearest)] = &[
    ("LTlt VTlt", Nearest::Tree(&["pine", "spruce", "pine", "oak"])),
    ("WTst WTtw ITtw ITtc", Nearest::Tree(&["spruce", "pine"])),
    ("FTtw YTft", Nearest::Tree(&["oak", "birch"])),
    ("ATtr ATtc", Nearest::Tree(&["oak", "oak", "willow"])),
    ("JTct JTtw YTct YTst YTwt Yts1 Ytsc", Nearest::Tree(&["birch", "oak"])),
    ("BTtw BTtc", Nearest::Tree(&["acacia", "palm"])),
    ("ZTtw ZTtc", Nearest::Tree(&["palm"])),
    ("CTtr CTtc NTtw NTtc NTiw KTtw OTtw DTsh GTsh", Nearest::Tree(&["dead-tree"])),
    ("YTpb", Nearest::Blocker(&[Effect::Unwalkable], 1)),
    ("YTpc", Nearest::Blocker(&[Effect::Unwalkable], 2)),
    ("YTab", Nearest::Blocker(&[Effect::Unflyable], 1)),
    ("YTac", Nearest::Blocker(&[Effect::Unflyable], 2)),
    ("YTfb", Nearest::Blocker(GROUND_AND_AIR, 1)),
    ("YTfc", Nearest::Blocker(GROUND_AND_AIR, 2)),
    ("YTlb", Nearest::Blocker(&[Effect::BlocksSight], 1)),
    ("Ytlc", Nearest::Blocker(&[Effect::BlocksSight], 2)),
    ("?Rrk NRwr LTrc LTrt DTrc ZOss", decor("boulder", 1.0)),
    ("?Rrs ?Rst BRrp BRrc BRsp NRic", decor("rock-spire", 1.0)),
    ("?Sbr NSrb ?Sbl ASHB BSrc ZSrb DOjp LOt1 ZOsh", decor("pebbles", 1.2)),
    ("?Pbs ZPsh ?Ptv NPth YPtp", decor("bush", 1.0)),
    ("YPpp", decor("bush", 0.5)),
    ("?Pms GPsh", decor("mushrooms", 1.2)),
    ("LPrs ?Pct ZPru", decor("reeds", 1.5)),
    ("ZPfw ZPf0 YPfs YPfa", decor("daisy", 1.6)),
    ("LPwh LPcr LPcw", decor("dry-grass", 2.2)),
    ("?Ohs", decor("old-stump", 1.0)),
    ("?Olg", decor("log", 1.0)),
    ("?Ola", Nearest::Decor("log", 1.0, 45)),
    ("VOfl", decor("fence", 1.0)),
    ("VOal", Nearest::Decor("fence", 1.0, 45)),
    ("VOfs NOfl LOhp LTba", decor("fence", 0.55)),
    ("VOas NOal", Nearest::Decor("fence", 0.6, 45)),
    ("LOsw YSw0 YSw1 YSw2 YSw3", decor("stone-wall", 0.6)),
    ("BSrv BSrw", decor("ruined-wall", 1.0)),
    ("?Sbc NObc YSco ZOrp YSls YSlt YSll LSst", decor("pillar", 1.0)),
    ("?Sra ?Sar ?Sah YSaw YSa2 ZSas ZSab", decor("arch", 1.0)),
    ("?Sr1 ?Sa1 DSa2 GSa2 YSa3 ZSs1 ZSb1", Nearest::Decor("arch", 1.0, 45)),
    ("AOgs ?Oks ?Ost YOss YOws ZOsb", decor("statue", 1.0)),
    ("?Oob AOsk AObo CObo NObk NOok BOct BOtt", decor("obelisk", 1.0)),
    ("?Ogr LOpg NOgv NOtb", decor("obelisk", 0.35)),
    ("BObo NObo LOrb LOsk LOsc LOic AOsr", decor("bones", 0.9)),
    ("LTcr YOec LOce LOct", decor("crate", 0.9)),
    ("LTbr LTbx LTbs LTex", decor("barrel", 0.75)),
    ("LOch LOcb LOrc LOxx DOmc DOme", decor("cart", 0.9)),
    ("LOwb LOwr", decor("cart", 0.5)),
    ("LOhb LOhc LOrh LPwb", decor("haystack", 0.6)),
    ("LOsp YOts LOsh LOss", decor("signpost", 0.9)),
    ("?Olp LOth LOtz XOcl", decor("lantern", 1.0)),
    ("NOfp NOfg NOft AObr LObr ?Obz ZOfp LOca", decor("campfire", 0.8)),
    ("LOh1 LOo1 LOo2 YObb YOwb", decor("banner", 1.0)),
    ("LSwl YOfn ZOfo", decor("well", 1.0)),
    ("YOm1", decor("tent", 0.8)),
    ("VSvb LSba LSeb LSsb LSsf LSgr LSgs LSin LSsi LSwb LSwm YSta LZth NSct YS0? YS1?", decor("hut", 1.0)),
];

pub(super) fn nearest(id: Id) -> Option<Nearest> {
    TABLE.iter().find(|(ids, _)| id.is_in(ids)).map(|&(_, nearest)| nearest)
}
