//! Starting to host a map, or to join one.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use highground::net::{Client, ClientOptions, NetError, Server, ServerOptions, new_token};
use serde::{Deserialize, Serialize};

use super::{Hosting, Sharing};
use crate::session::Session;
use crate::session::files::Leave;

/// What was last typed into the dialogs. It never holds a token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SharingChoices {
    pub(crate) name: String,
    pub(crate) address: String,
    pub(crate) port: u16,
}

impl Default for SharingChoices {
    fn default() -> Self {
        Self { name: String::new(), address: String::new(), port: highground::net::DEFAULT_PORT }
    }
}

#[derive(Clone)]
pub(crate) enum Plan {
    Host { is_open_to_others: bool },
    Join { invitation: String, watches: bool },
}

impl Session {
    /// A host's map is saved first, since the server takes it from its file.
    pub(crate) fn share(&mut self, plan: Plan) {
        match &plan {
            Plan::Host { .. } => self.save(Some(Leave::Share(plan))),
            Plan::Join { invitation, .. } => {
                self.settings.sharing.address =
                    invitation.split('#').next().unwrap_or_default().trim().into();
                self.leave(Leave::Share(plan));
            }
        }
    }

    pub(in crate::session) fn start_sharing(&mut self, plan: Plan) {
        let mut options = ClientOptions::default();
        (options.pack, options.registry) = (self.document.pack().clone(), self.document.registry().clone());
        options.wake = self.jobs.waker.clone().unwrap_or(options.wake);
        if !self.settings.sharing.name.trim().is_empty() {
            options.name.clone_from(&self.settings.sharing.name);
        }
        match (plan, self.path().map(PathBuf::from), self.settings.sharing.port) {
            (Plan::Host { is_open_to_others }, Some(path), port) => self.open_with(
                ["Starting the server", "The map could not be hosted"],
                move || {
                    let listen =
                        format!("{}:{port}", if is_open_to_others { "0.0.0.0" } else { "127.0.0.1" });
                    host(path, &listen, is_open_to_others.then(machine_name), options)
                        .map_err(|error| error.to_string())
                },
                |session, sharing| {
                    // The file is the server's now.
                    session.sharing = Some(sharing);
                    session.settle_on_map(None, session.document.map().clone());
                    session.open_dialog(crate::ui::sharing::People);
                },
            ),
            (Plan::Host { .. }, None, _) => {}
            (Plan::Join { invitation, watches }, ..) => {
                options.read_only = watches;
                self.open_with(
                    ["Joining", "The map could not be joined"],
                    move || Client::join(&invitation, options).map_err(|error| error.to_string()),
                    |session, client| {
                        session.take_up_map(client.map());
                        session.say(format!("Joined {}", client.address()));
                        session.sharing = Some(Sharing::new(client, None));
                    },
                );
            }
        }
    }
}

/// With the name by which others reach this machine, it asks for tokens.
pub(super) fn host(
    path: PathBuf,
    listen: &str,
    machine: Option<String>,
    own: ClientOptions,
) -> Result<Sharing, NetError> {
    let (mut options, (sender, warnings)) = (ServerOptions::default(), mpsc::channel());
    (options.pack, options.registry) = (own.pack.clone(), own.registry.clone());
    let wake = own.wake.clone();
    options.report = Arc::new(move |note| {
        if note.is_warning && sender.send(note.text).is_ok() {
            wake();
        }
    });
    if machine.is_some() {
        (options.token, options.read_only_token) = (Some(new_token()?), Some(new_token()?));
    }
    let (token, read_only_token) = (options.token.clone(), options.read_only_token.clone());
    let server = Server::start(&path, listen, options)?;
    let port = server.address().port();
    let invitation = |machine: &str, token: &Option<String>| match token {
        Some(token) => format!("{machine}:{port}#{token}"),
        None => format!("{machine}:{port}"),
    };
    let client = Client::join(&invitation("127.0.0.1", &token), own)?;
    let watching = machine.as_ref().map(|machine| invitation(machine, &read_only_token));
    let invitations = (invitation(machine.as_deref().unwrap_or("localhost"), &token), watching);
    Ok(Sharing::new(client, Some(Hosting { server, path, invitations, warnings: warnings.into() })))
}

fn machine_name() -> String {
    let name = std::fs::read_to_string("/etc/hostname").ok().or_else(|| std::env::var("COMPUTERNAME").ok());
    name.map_or("THIS-MACHINE".into(), |name| name.trim().into())
}
