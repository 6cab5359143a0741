//! The MCP server: joins the tools to the protocol, on standard input and output.

use std::borrow::Cow;
use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ProtocolVersion, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::Semaphore;

use crate::error::{Error, Result};
use crate::library::Library;
use crate::{guide, transport};

/// Each call holds a document in memory, so further calls wait their turn.
const CALLS_AT_ONCE: usize = 2;

/// Serves until standard input closes.
///
/// # Errors
///
/// If the protocol cannot be started, or breaks down.
pub fn serve(library: Library) -> Result<()> {
    let tools = guide::tools(library.max_bytes);
    let server = Server { tools, library: Arc::new(library), turns: Arc::new(Semaphore::new(CALLS_AT_ONCE)) };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(Error::new)?;
    let result = runtime.block_on(async {
        match server.serve(transport::Stdio::start()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(Error::new),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(Error::new(error)),
        }
    });
    // Nobody is left to hear the answer of a call that is still running.
    runtime.shutdown_background();
    result
}

struct Server {
    tools: Vec<(Tool, guide::Work)>,
    library: Arc<Library>,
    turns: Arc<Semaphore>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("seams", env!("CARGO_PKG_VERSION")))
            .with_instructions(guide::INSTRUCTIONS)
    }

    /// A server that offers 2025-03-26 must take batches.
    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        ProtocolVersion::KNOWN_VERSIONS
            .iter()
            .filter(|it| **it != ProtocolVersion::V_2025_03_26)
            .cloned()
            .collect()
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        rmcp::handler::server::common::reject_cursor(page.as_ref())?;
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|(tool, _)| tool.clone()).collect()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let internal = |cause: &dyn ToString| ErrorData::internal_error(cause.to_string(), None);
        let &(_, work) =
            self.tools.iter().find(|(tool, _)| tool.name == call.name).ok_or_else(|| {
                ErrorData::invalid_params(format!("there is no tool {:?}", call.name), None)
            })?;
        let turn = context.ct.run_until_cancelled(Arc::clone(&self.turns).acquire_owned()).await;
        let turn = turn.ok_or_else(|| internal(&"cancelled"))?.map_err(|cause| internal(&cause))?;
        let library = Arc::clone(&self.library);
        let outcome = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&library, call.arguments.unwrap_or_default().into())
        });
        let result = match outcome.await.map_err(|cause| internal(&cause))? {
            Ok(value) => CallToolResult::structured(value),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
        };
        Ok(result.into())
    }
}
