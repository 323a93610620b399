//! Serves a built site on loopback, from memory.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::RwLock;
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

use crate::site::{Contents, Site};
use crate::workspace::Workspace;

pub(crate) fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("port {port} cannot be used; choose another with --port"))
}

/// The GPU engine takes several times as long to build as all the rest, so the page does not wait for it.
pub(crate) fn serve(listener: TcpListener, workspace: &Workspace, contents: Contents) -> Result<()> {
    let site = &RwLock::new(Site::build(workspace, &contents.clone().for_the_cpu())?);
    let address = listener.local_addr()?;
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    println!("Open http://{address}/ in your browser. Press Ctrl+C to stop.");
    thread::scope(|scope| {
        if !contents.cpu_only {
            scope.spawn(|| match Site::build(workspace, &contents) {
                Ok(whole) => {
                    *site.write().expect("no reader panics") = whole;
                    eprintln!("The GPU engine is ready too. The page takes it up once all its tabs have been closed.");
                }
                Err(error) => eprintln!("The GPU engine could not be built, so the page runs on the CPU: {error:#}"),
            });
        }
        for request in server.incoming_requests() {
            scope.spawn(move || answer(request, site));
        }
    });
    Ok(())
}

fn answer(request: Request, site: &RwLock<Site>) {
    let address = match request.url().split('?').next().unwrap_or_default().trim_start_matches('/') {
        "" => "index.html",
        address => address,
    };
    let response = match site.read().expect("no writer panics").files.get(address) {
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
