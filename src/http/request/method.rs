//! `X-HTTP-Method-Override`, for clients that cannot send every method, such as WeChat's mini-programs.

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::middleware::Next;

use crate::http::Problem;
use crate::rules::message;

const HEADER: &str = "X-HTTP-Method-Override";

pub async fn override_method(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    if request.method() == Method::POST
        && let Some(named) = request.headers().get("x-http-method-override")
    {
        let mut methods = [Method::PATCH, Method::PUT, Method::DELETE, Method::POST].into_iter();
        let Some(method) =
            methods.find(|method| named.as_bytes().eq_ignore_ascii_case(method.as_str().as_bytes()))
        else {
            let detail =
                message!("{HEADER} can be PATCH, PUT or DELETE.", "{HEADER} 只能是 PATCH、PUT 或 DELETE。");
            return Ok(request.error_response(Problem::invalid(HEADER, detail)));
        };
        request.head_mut().method = method;
    }
    Ok(next.call(request).await?.map_into_boxed_body())
}
