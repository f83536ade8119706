//! The selection: its marks and handles in the view, its card, the outline and properties.

mod card;
mod details;
mod fields;
mod handles;
mod marks;
mod named;
mod outline;
mod properties;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{Context, OutputCommand};
use egui_phosphor::regular as icons;

pub(super) use self::card::show as tool_card;
pub(super) use self::outline::show as outline;
pub(super) use self::properties::show as properties;
use super::ground::Ground;
use crate::session::Session;
use crate::session::selection::kinds::Kind;

pub(super) fn marks(ground: &Ground, session: &Session) {
    marks::show(ground, session);
    handles::show(ground, session);
}

/// Puts what a field has copied in this pass on the clipboard.
pub(super) fn take_copied_text(context: &Context, session: &mut Session) {
    let copied = context.output_mut(|output| {
        output.commands.extract_if(.., |command| matches!(command, OutputCommand::CopyText(_))).last()
    });
    if let Some(OutputCommand::CopyText(text)) = copied {
        session.copy_text(text);
    }
}

fn icon_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Start => icons::FLAG,
        Kind::Marker => icons::MAP_PIN,
        Kind::Region => icons::BOUNDING_BOX,
        Kind::Road => icons::PATH,
        Kind::Decor => icons::CUBE,
        Kind::Tree => icons::TREE,
    }
}
