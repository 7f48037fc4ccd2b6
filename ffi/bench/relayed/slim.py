"""AGNTCY SLIM's party, in one point-to-point session with MLS. With only a URL, its relay."""

import sys
from datetime import timedelta

import slim_bindings as slim  # type: ignore[import-not-found, unused-ignore]

from . import rounds

SECRET = "the secret by which the two parties know each other"
PATIENCE = timedelta(seconds=60)
SENDER, RECEIVER = (slim.Name("bench", "relayed", name) for name in ("sender", "receiver"))

tracing = slim.new_tracing_config()
tracing.log_level = "error"
slim.initialize_with_configs(slim.new_runtime_config(), tracing, [slim.new_service_config()])
service = slim.get_global_service()


def serve(url: str) -> None:
    service.run_server(slim.new_insecure_server_config(url.removeprefix("http://")))
    print(url, flush=True)
    sys.stdin.read()


def open_app(url: str, name: slim.Name) -> tuple[slim.App, int]:
    connection = service.connect(slim.new_insecure_client_config(url))
    app = service.create_app_with_secret(name, SECRET)
    app.subscribe(name, connection)
    return app, connection


def send(url: str) -> None:
    app, connection = open_app(url, SENDER)
    print("no invite is needed", flush=True)
    app.set_route(RECEIVER, connection)
    settings = slim.SessionConfig(
        session_type=slim.SessionType.POINT_TO_POINT,
        max_retries=20,
        interval=timedelta(seconds=5),
        metadata={},
        mls_settings=slim.MlsSettings(
            header_integrity_validation_percent=100, max_seen_control_message_ids_size=None
        ),
    )
    session = app.create_session_and_wait(settings, RECEIVER)
    for round in rounds():
        for number, body in enumerate(round.bodies()):
            session.publish(body, None, None)
            if round.is_echo:
                round.check(number, session.get_message(PATIENCE).payload)


def receive(url: str) -> None:
    app, _ = open_app(url, RECEIVER)
    session = app.listen_for_session(PATIENCE)
    for round in rounds():
        for number in range(round.messages):
            body = session.get_message(PATIENCE).payload
            round.check(number, body)
            if round.is_echo:
                session.publish(body, None, None)


match sys.argv[1:]:
    case [url]:
        serve(url)
    case [_, url]:
        send(url)
    case [_, url, _]:
        receive(url)
