//! Handles one HTTP request.

use std::io::Cursor;
use std::net::IpAddr;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Request, Response};

use super::preview::{Preview, State};
use crate::render::Escaped;

const RELOAD_SCRIPT: &str = include_str!("../../assets/reload.js");
const EMPTY_PAGE: &[u8] = b"<!doctype html><meta charset=\"utf-8\"><title>Tablewright</title>";

type HttpResponse = Response<Cursor<Vec<u8>>>;

fn build_header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("the header name and value are ASCII")
}

fn build_response(status: u16, file_name: &str, bytes: Vec<u8>) -> HttpResponse {
    let mime = mime_guess::from_path(file_name).first_or_octet_stream();
    let content_type =
        if mime.type_() == "text" { format!("{mime}; charset=utf-8") } else { mime.to_string() };
    Response::from_data(bytes)
        .with_status_code(status)
        .with_header(build_header("Content-Type", &content_type))
        .with_header(build_header("Cache-Control", "no-store"))
}

/// Guards against DNS rebinding: a site whose domain resolves to this machine must not read the book.
fn has_local_host_header(request: &Request) -> bool {
    request.headers().iter().filter(|header| header.field.equiv("Host")).all(|header| {
        let host = header.value.as_str();
        let name =
            host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(host, |(name, _)| name);
        name == "localhost"
            || name.ends_with(".localhost")
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}

pub(super) fn handle_request(request: Request, preview: &Preview, is_private: bool) {
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let response = if is_private && !has_local_host_header(&request) {
        build_response(
            403,
            "error.txt",
            "The Host header must be localhost or an IP address. Open the preview through one of those."
                .into(),
        )
    } else if path == "/.tablewright/wait" {
        build_response(200, "build-id.txt", preview.wait_for_build(query).into())
    } else {
        let state = preview.lock_state().clone();
        respond_with_file(path, &state)
    };
    _ = request.respond(response);
}

fn respond_with_file(url_path: &str, state: &State) -> HttpResponse {
    let path = percent_decode_str(url_path.trim_start_matches('/')).decode_utf8_lossy();
    let path = if path.is_empty() || path.ends_with('/') { path + "index.html" } else { path };
    let Some(build) = &state.last_valid_build else {
        return respond_with_page(500, EMPTY_PAGE.into(), state);
    };
    let find_file = |path: &str| build.get_file(path).ok().flatten();
    match build.get_file(&path) {
        Ok(Some(bytes)) if path.ends_with(".html") => respond_with_page(200, bytes, state),
        Ok(Some(bytes)) => build_response(200, &path.replace(".md", ".txt"), bytes),
        Err(error_text) => respond_with_page(500, EMPTY_PAGE.into(), &State { error_text, ..state.clone() }),
        Ok(None) => match ["/index.html", ".html"]
            .into_iter()
            .find(|suffix| find_file(&format!("{path}{suffix}")).is_some())
        {
            Some(suffix) if url_path.is_ascii() => build_response(302, "redirect.txt", Vec::new())
                .with_header(build_header(
                    "Location",
                    &format!("/{}{suffix}", url_path.trim_start_matches('/')),
                )),
            _ => {
                let not_found_page = String::from_utf8_lossy(&find_file("404.html").unwrap_or_default())
                    .replacen("<head>", "<head><base href=\"/\">", 1);
                respond_with_page(404, not_found_page.into(), state)
            }
        },
    }
}

fn respond_with_page(status: u16, mut html: Vec<u8>, state: &State) -> HttpResponse {
    let (build_id, error_text) = (state.build_id(), &state.error_text);
    if !error_text.is_empty() {
        let style = "position:fixed;inset:auto 0 0;z-index:99;max-height:70vh;overflow:auto;margin:0;padding:1rem;\
                     background:#201716;color:#ffe3dd;border-top:4px solid #d6452c;font:14px/1.4 monospace;white-space:pre";
        html.extend(
            format!("<pre role=\"alert\" tabindex=\"0\" style=\"{style}\">{}</pre>", Escaped(error_text))
                .bytes(),
        );
    }
    html.extend(format!("<script data-stamp=\"{build_id}\">{RELOAD_SCRIPT}</script>").bytes());
    build_response(status, "page.html", html)
}
