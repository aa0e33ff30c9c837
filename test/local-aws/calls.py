"""What every service's calls share: a name, a delay, an injected fault, and a place in the timeline."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import unquote_plus

from werkzeug.wrappers import Response

READS = ("Describe", "Get", "List", "Head", "Lookup", "Search")
DELETES = ("Delete", "Deregister", "Remove", "Detach", "Disassociate", "Terminate", "Revoke", "DELETE")
UPDATES = ("Update", "Modify", "Set", "PATCH")
FORM = "application/x-www-form-urlencoded"


def operation(request):
    """The name of a mutating call in any of AWS's protocols, or None for a read."""
    action = request.headers.get("X-Amz-Target", "").rpartition(".")[2] or request.values.get("Action")
    if not action and (in_path := re.fullmatch(r"(?:/service/\w+/operation)?/([A-Z]\w+)", request.path)):
        action = in_path[1]
    if action:
        return None if action.startswith(READS) else action
    return None if request.method in ("GET", "HEAD") else f"{request.method} {request.path}"


def body_text(request):
    text = request.get_data().decode(errors="replace")
    return unquote_plus(text) if request.mimetype == FORM else text


def matches(pattern, name, request):
    return pattern and re.search(pattern, f"{name} {body_text(request)}", re.DOTALL)


def injected_fault(request):
    """An error that neither the SDK nor the provider retries."""
    code, message = "InjectedFault", "the test made this call fail"
    if request.mimetype == FORM or request.path.startswith("/2020-05-31/"):
        body = f"<ErrorResponse><Error><Code>{code}</Code><Message>{message}</Message></Error></ErrorResponse>"
        return Response(body, 400, content_type="text/xml")
    body = json.dumps({"__type": code, "message": message})
    return Response(body, 400, {"X-Amzn-Errortype": code}, content_type="application/json")


@dataclass
class Recording:
    """The calls since the last mark, and how they are disturbed."""

    delay_seconds: float = 0
    slow_matching: str | None = None
    fail_matching: str | None = None
    fail_nth: int = 1
    matched: int = 0
    timeline: list = field(default_factory=list)
    last_serving: str | None = None

    def delay(self, name, request):
        """Of calls that Terraform leaves unordered, deletes land first and creates last: the harmful order."""
        if matches(self.slow_matching, name, request):
            return self.delay_seconds * 5
        if name.startswith(DELETES):
            return 0
        return self.delay_seconds / 2 if name.startswith(UPDATES) else self.delay_seconds

    def fault(self, name, request):
        if matches(self.fail_matching, name, request):
            self.matched += 1
            if self.matched == self.fail_nth:
                return injected_fault(request)
        return None

    def record(self, service, name, request, response, serving):
        code = response.headers.get("X-Amzn-Errortype", "")
        refused = response.status_code >= 400
        entry = {
            "service": service,
            "operation": name,
            "request": body_text(request)[:4000],
            "status": response.status_code,
            "error": f"{code} {response.get_data(as_text=True)[:600]}".strip() if refused else None,
        }
        if serving != self.last_serving:
            entry["serving"], self.last_serving = json.loads(serving), serving
        self.timeline.append(entry)
