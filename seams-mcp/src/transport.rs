//! A message a line, on standard input and output. Unlike rmcp's own transport, it answers every line that
//! it cannot read, so that no client is left waiting.

use std::io::{self, BufRead, Read, Write};
use std::{fmt, thread};

use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::Serialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::{Value, json};
use tokio::sync::mpsc;

const LONGEST_LINE: usize = 16 << 20;

pub(crate) struct Stdio(mpsc::Receiver<ClientJsonRpcMessage>);

impl Stdio {
    pub(crate) fn start() -> Self {
        let (sender, receiver) = mpsc::channel(1);
        thread::spawn(move || listen(&sender));
        Self(receiver)
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let sent = tokio::task::spawn_blocking(move || write(&message));
        async { sent.await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write(message: &impl Serialize) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all((serde_json::to_string(message)? + "\n").as_bytes()).and_then(|()| output.flush())
}

fn listen(server: &mpsc::Sender<ClientJsonRpcMessage>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let is_cut = line.len() == LONGEST_LINE && !line.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        match serde_json::from_slice(line) {
            Ok(message) => server.blocking_send(message).map_err(io::Error::other)?,
            Err(_) if line.is_empty() => {}
            Err(cause) => refusal(line, is_cut, &cause).iter().try_for_each(write)?,
        }
    }
}

/// The reply to a line that is no message. Notifications and responses get none, whatever they hold.
fn refusal(line: &[u8], is_cut: bool, cause: &serde_json::Error) -> Option<Value> {
    let mut envelope = Envelope::default();
    // What is skipped is not decoded, so this gets past a lone surrogate.
    let _ = serde_json::Deserializer::from_slice(line).deserialize_map(&mut envelope);
    let is_json = serde_json::from_slice::<IgnoredAny>(line).is_ok();
    let error = if is_cut {
        ErrorData::invalid_request(format!("a message may have at most {} MiB", LONGEST_LINE >> 20), None)
    } else if !is_json {
        envelope.id = None;
        ErrorData::parse_error(format!("not JSON: {cause}"), None)
    } else if envelope.is_response || envelope.has_method && !envelope.has_id {
        return None;
    } else if cause.is_data() {
        ErrorData::invalid_request("not a JSON-RPC request", None)
    } else {
        ErrorData::parse_error(format!("{cause}; strings must be Unicode, with no lone surrogate"), None)
    };
    // rmcp would leave out an unknown id, but JSON-RPC and the official Python client require null.
    Some(json!({ "jsonrpc": "2.0", "id": envelope.id, "error": error }))
}

/// As much as can be read of the outside of a message.
#[derive(Default)]
struct Envelope {
    id: Option<RequestId>,
    has_id: bool,
    has_method: bool,
    is_response: bool,
}

impl<'de> Visitor<'de> for &mut Envelope {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'de>>(self, mut map: Map) -> Result<(), Map::Error> {
        while let Some(key) = map.next_key::<String>()? {
            self.has_method |= key == "method";
            self.is_response |= key == "result" || key == "error";
            if key == "id" {
                self.has_id = true;
                self.id = map.next_value()?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
