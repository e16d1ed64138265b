//! Which request means what. `docs/browser.md` lists the routes.

use koine_core::{GameId, Message, SaveName, ScreenSize, SessionError, Words, json};
use koine_dialects::PNG_SIGNATURE;

use crate::site::Action;
use crate::{Host, Request, Response, Site, Status};

impl<H: Host> Site<H> {
    /// Answers whatever the page asks once it is running.
    pub fn answer(&mut self, request: Request<'_>) -> Response {
        let name = request.parameter("name").unwrap_or_default();
        let path = Vec::from_iter(request.path().split('/').skip(1));
        let found = match (request.method, path.as_slice()) {
            ("GET", ["picture"]) => self.picture(&name).map(|bytes| {
                let is_png = bytes.starts_with(PNG_SIGNATURE);
                Response::ok(if is_png { "image/png" } else { "image/jpeg" }, bytes)
            }),
            ("GET", ["music"]) => self.music(&name).map(|(file, bytes)| {
                Response::ok(if file.ends_with(".ogg") { "audio/ogg" } else { "audio/mpeg" }, bytes)
            }),
            ("POST", ["games"]) => Some(self.new_game(request)),
            (_, ["games", id, rest @ ..]) => {
                id.parse().ok().and_then(|id| self.game(request, id, rest, &name))
            }
            _ => None,
        };
        found.unwrap_or_else(Response::not_found)
    }

    fn new_game(&mut self, request: Request<'_>) -> Response {
        let cause = match self.open(screen(request)) {
            Ok(update) => return Response::json(&update),
            Err(fault) => Words::of_error(&fault),
        };
        Response::text(Status::ServerError, self.locale().text(Message::CannotStart { cause }))
    }

    fn game(
        &mut self,
        request: Request<'_>,
        id: GameId,
        path: &[&str],
        name: &str,
    ) -> Option<Response> {
        let screen = screen(request);
        Some(match (request.method, path) {
            ("GET", []) => {
                let known = request.parameter("revision").and_then(|number| number.parse().ok());
                match self.look(id, known, screen)? {
                    Some(update) => Response::json(&update),
                    None => Response::text(Status::NoContent, ""),
                }
            }
            ("POST", []) => match serde_json::from_slice(request.body) {
                Ok(action) => Response::json(&self.act(id, &action, screen)?),
                Err(error) => Response::text(Status::BadRequest, error.to_string()),
            },
            ("POST", ["load"]) => {
                let action = Action::Load { name: name.into(), bytes: request.body.into() };
                Response::json(&self.act(id, &action, screen)?)
            }
            ("GET", ["save"]) => self.save(id, name)?,
            ("GET", ["transcript"]) => Response::text(Status::Ok, self.transcript(id)?),
            ("GET", ["saves"]) if SaveName::typed(name).is_none() => {
                let reason = self.session(id)?.locale().text(&SessionError::BadSaveName);
                Response::text(Status::BadRequest, reason)
            }
            ("GET", ["saves"]) => Response::json(&json::Save::all(self.session(id)?)),
            ("GET", ["shelf"]) => Response::json(&self.session(id)?.games()),
            _ => return None,
        })
    }

    /// A save under the name that the terminal would give its file.
    fn save(&mut self, id: GameId, name: &str) -> Option<Response> {
        let (story, session) = (self.host().name(), self.session(id)?);
        Some(match session.save_file(name) {
            Ok(file) => Response::download(&format!("{story}.{}", file.extension), file.bytes),
            Err(error) => Response::text(Status::BadRequest, session.locale().text(&error)),
        })
    }
}

/// The room that the page says it has.
fn screen(request: Request<'_>) -> Option<ScreenSize> {
    let number = |name| request.parameter(name)?.parse().ok();
    Some(ScreenSize { columns: number("columns")?, rows: number("rows")? })
}
