//! Serves a built site on loopback, from memory.

use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

use crate::site::Site;

pub(crate) fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("port {port} cannot be used; choose another with --port"))
}

pub(crate) fn serve(listener: TcpListener, site: &Site) -> Result<()> {
    let address = listener.local_addr()?;
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    println!("Open http://{address}/ in your browser. Press Ctrl+C to stop.");
    thread::scope(|scope| {
        for request in server.incoming_requests() {
            scope.spawn(move || answer(request, site));
        }
    });
    Ok(())
}

fn answer(request: Request, site: &Site) {
    let address = match request.url().split('?').next().unwrap_or_default().trim_start_matches('/') {
        "" => "index.html",
        address => address,
    };
    let response = match site.files.get(address) {
        Some(bytes) => Response::from_data(bytes.as_slice())
            .with_header(Header::from_bytes("Content-Type", media_type(address)).expect("the header is ASCII")),
        None => Response::from_string("Not found").with_status_code(404),
    };
    // A tab that closes during a download is no fault.
    let _ = request.respond(response);
}

fn media_type(address: &str) -> &'static str {
    match address.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("txt" | "ftl") => "text/plain; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
