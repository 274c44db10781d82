//! Serves the playground to this machine's browser, and to nothing else.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use search_core::Cancel;

use super::question::MAX_ANSWER_TIME;
use super::{MAX_QUESTION, Playground};

/// More questions than this wait their turn, which bounds the memory.
const MOST_SEARCHES: usize = 4;
/// As much as a main thread has, which is what a puzzle gets in the other commands.
const STACK: usize = 8 << 20;
/// How long a cancelled search may take to stop.
const GRACE: Duration = Duration::from_millis(500);

/// Its status, its type of content and its body.
type Reply = (StatusCode, &'static str, String);

/// Answers until the program is ended.
pub fn serve(playground: &'static Playground, listener: TcpListener) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_io().max_blocking_threads(MOST_SEARCHES);
    runtime.build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            // A connection that fails is the browser's to report.
            let Ok((stream, _)) = listener.accept().await else { continue };
            let _ = stream.set_nodelay(true);
            let service = service_fn(move |request| async move {
                Ok::<_, Infallible>(response(reply(playground, request).await))
            });
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    })
}

async fn reply(playground: &'static Playground, request: Request<Incoming>) -> Reply {
    let refusal = |status, cause: &str| (status, "text/plain; charset=utf-8", format!("{cause}\n"));
    let header = |name: HeaderName| {
        request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
    };
    // Another site could point a name of its own at this address, or have the browser send its requests here.
    // The port may differ from ours, because SSH and editors forward ports.
    let host = header(header::HOST).unwrap_or_default();
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    if !matches!(without_port.map_or(host, |(name, _)| name), "127.0.0.1" | "localhost" | "[::1]")
        || header(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
    {
        return refusal(StatusCode::FORBIDDEN, "The playground answers only its own page.");
    }
    let is_json =
        header(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("application/json"));
    match (request.method(), request.uri().path()) {
        (&Method::GET | &Method::HEAD, "/") => {
            (StatusCode::OK, "text/html; charset=utf-8", playground.page(false))
        }
        (&Method::POST, "/ask") if is_json => {
            let Ok(body) = Limited::new(request.into_body(), MAX_QUESTION).collect().await else {
                return refusal(StatusCode::PAYLOAD_TOO_LARGE, "A question has at most 1 MB.");
            };
            // When the page closes the connection, this future is dropped, and the search with it.
            let wanted = Wanted(Cancel::new());
            let cancel = wanted.0.clone();
            let work = move || answer_in_time(playground, body.to_bytes().into(), cancel);
            match tokio::task::spawn_blocking(work)
                .await
                .unwrap_or(Err(RecvTimeoutError::Disconnected))
            {
                Ok(answer) => (StatusCode::OK, "application/json", answer),
                Err(RecvTimeoutError::Timeout) => refusal(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "The puzzle's code did not stop at the time limit.",
                ),
                Err(RecvTimeoutError::Disconnected) => refusal(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "The puzzle's code failed. The terminal shows where.",
                ),
            }
        }
        (&Method::POST, "/ask") => {
            refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, "A question is application/json.")
        }
        _ => refusal(StatusCode::NOT_FOUND, "There is nothing here. The playground is at /."),
    }
}

/// Answers a question on a thread of its own, and stops waiting for a thread that ignores its limits. Such a thread
/// cannot be killed, but it no longer keeps other questions waiting.
fn answer_in_time(
    playground: &'static Playground,
    question: Vec<u8>,
    cancel: Cancel,
) -> Result<String, RecvTimeoutError> {
    let (reply, answer) = mpsc::channel();
    let flag = cancel.clone();
    let work = move || reply.send(playground.answer(&question, flag)).is_ok();
    std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(work)
        .map_err(|_| RecvTimeoutError::Disconnected)?;
    let began = Instant::now();
    loop {
        let was_cancelled = cancel.is_cancelled();
        match answer.recv_timeout(GRACE) {
            Err(RecvTimeoutError::Timeout)
                if !was_cancelled && began.elapsed() < MAX_ANSWER_TIME => {}
            result => return result,
        }
    }
}

fn response((status, kind, body): Reply) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Cancels a search when it is dropped.
struct Wanted(Cancel);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
