//! The preview server. The site is kept in memory, so no request can reach the disk.

mod preview;
mod respond;
mod watch;

use std::io;
use std::net::{IpAddr, TcpListener};
use std::path::Path;
use std::time::Duration;

use crate::pipeline::{Compilation, STACK_SIZE};
use preview::Preview;

/// What the server reports while it runs.
pub(crate) enum ServerEvent<'a> {
    /// The compilation may have errors, and the last valid one is then still served.
    Compiled {
        compilation: &'a Compilation,
        elapsed: Duration,
    },
    Listening {
        address: String,
    },
    CannotOpenBook(io::Error),
    WatchFailed(notify::Error),
}

/// Serves the book at `root`, and rebuilds it after each change.
pub(crate) fn serve_book(
    root: &Path,
    host: IpAddr,
    port: u16,
    on_event: &dyn Fn(ServerEvent),
) -> Result<(), String> {
    let server = bind_server(host, port)
        .map_err(|error| format!("cannot listen on port {port}: {error}; choose another with `--port`"))?;
    let mut watcher = watch::Watcher::new(root).map_err(|error| format!("cannot watch the book: {error}"))?;
    let preview = &Preview::default();
    preview.rebuild(root, on_event);
    on_event(ServerEvent::Listening { address: server.server_addr().to_string() });
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // Each request gets a thread, because a page that waits for the next build blocks its own.
            for request in server.incoming_requests() {
                let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
                _ = thread.spawn_scoped(scope, move || {
                    respond::handle_request(request, preview, host.is_loopback())
                });
            }
        });
        while watcher.wait_for_change() {
            if let Err(error) = watcher.watch_directories() {
                on_event(ServerEvent::WatchFailed(error));
            }
            preview.rebuild(root, on_event);
        }
        server.unblock();
    });
    Ok(())
}

fn bind_server(host: IpAddr, port: u16) -> io::Result<tiny_http::Server> {
    let listener = TcpListener::bind((host, port))?;
    // With Nagle's algorithm, the end of each response waits about 40 ms for an acknowledgement.
    socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
    tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)
}
