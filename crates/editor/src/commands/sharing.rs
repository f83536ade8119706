//! Commands for editing a map together. A game has its own network, so its editor has none of them.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::ui::sharing::{HostDialog, JoinDialog, People};

pub(super) const SHARING: &[Command] = &[
    Command::new(
        "share.host",
        icons::BROADCAST,
        "Host this map…",
        "Lets others join this map, and edit it with you.",
        |session| session.open_dialog(HostDialog::default()),
    )
    .unless(Session::hides_map)
    .only_when(|session| !session.host.is_game && session.sharing.is_none()),
    Command::new(
        "share.join",
        icons::SIGN_IN,
        "Join a map…",
        "Opens a map that someone hosts, to edit it with them.",
        |session| session.open_dialog(JoinDialog::new(session)),
    )
    .only_when(|session| !session.host.is_game),
    Command::new(
        "share.people",
        icons::USERS_THREE,
        "Shared map…",
        "Shows who is on the map, and how to invite others.",
        |session| session.open_dialog(People),
    )
    .only_when(|session| session.sharing.is_some()),
    Command::new(
        "share.end",
        icons::PLUGS,
        "Stop sharing",
        "Leaves the shared map, or stops hosting it. The editor keeps a copy.",
        Session::ask_to_end_sharing,
    )
    .only_when(|session| session.sharing.is_some()),
];
