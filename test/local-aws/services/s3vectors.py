"""S3 vector buckets, which stand for the resource types that have no `id` in Terraform."""

from moto.core import DEFAULT_ACCOUNT_ID as ACCOUNT
from moto.s3vectors.models import s3vectors_backends
from werkzeug.wrappers import Response

SERVICE = "s3vectors"


def handle(request, forward):
    # moto has no tags for this service, and the provider always lists them.
    if request.method == "GET" and request.path.startswith("/tags/"):
        return Response('{"tags": {}}', content_type="application/json")
    return forward()


def serving():
    """The names of the buckets."""
    backends = s3vectors_backends[ACCOUNT].values()
    return sorted(bucket.vector_bucket_name for backend in backends for bucket in backend.vector_buckets.values())
