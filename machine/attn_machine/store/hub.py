"""Hugging Face, through its own client, which knows about tokens, mirrors, proxies and retries.

Only this module and `get torch` use the network. It is slow to import, so import it late.
"""

import os
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO

import httpx2
from huggingface_hub import constants, get_session, hf_hub_download, hf_hub_url, model_info
from huggingface_hub.errors import (
    HfHubHTTPError,
    HFValidationError,
    LocalEntryNotFoundError,
)
from huggingface_hub.file_download import http_get, repo_folder_name
from huggingface_hub.utils import build_hf_headers, silent_tqdm, validate_repo_id  # type: ignore[attr-defined]
from socksio import SOCKSError

from attn_machine.errors import InputError
from attn_machine.store.catalogue import CONFIG, Download, File
from attn_machine.store.checksums import has_checksum
from attn_machine.store.download_error import DownloadError, Reason, failure_to_write

_SECONDS_TO_CONNECT = 10
# These files are data. Pickles and Python files are left out, since opening them can run code.
_WANTED = re.compile(r"[^/]+\.(json|jinja)|merges\.txt|model[^/]*\.safetensors")
_BROKEN_OFF = (
    httpx2.ReadError,
    httpx2.ReadTimeout,
    httpx2.RemoteProtocolError,
    LocalEntryNotFoundError,
)
_LOGIN_PAGE = (
    "something other than Hugging Face answered, most likely a Wi-Fi login page. "
    "Log in with a browser, and try again"
)


def cached_copy(download: Download, file: File) -> Path | None:
    """Find the file in the user's cache, in any revision and under any name of its repository."""
    own = repo_folder_name(repo_id=download.repository, repo_type="model")
    found = Path(constants.HF_HUB_CACHE).glob(f"models--*/snapshots/*/{file.name}")
    likeliest_first = sorted(found, key=lambda path: own not in path.parts)
    return next((path for path in likeliest_first if has_checksum(path, file)), None)


def fetch_rest(download: Download, file: File, draft: BinaryIO) -> None:
    """Append to the draft whatever it lacks of the file."""
    url = hf_hub_url(download.repository, file.name, revision=download.revision)
    with _connected(url):
        http_get(
            url,
            draft,
            resume_size=draft.tell(),
            # A compressed answer could not be resumed. The client drops the token from these
            # headers when it is sent on to another host.
            headers=build_hf_headers() | {"Accept-Encoding": "identity"},
            tqdm_class=silent_tqdm,  # type: ignore[arg-type]
        )


def is_repository(name: str) -> bool:
    with suppress(HFValidationError):
        validate_repo_id(name)
        return "/" in name
    return False


def fetch_into_cache(repository: str) -> Path:
    """Put a model from outside the catalogue in the user's cache, and return its folder there."""
    url = hf_hub_url(repository, CONFIG)
    with _connected(url):
        info = model_info(
            repository, files_metadata=True, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT
        )
    sizes = {
        f.rfilename: f.size or 0 for f in info.siblings or [] if _WANTED.fullmatch(f.rfilename)
    }
    if CONFIG not in sizes or not any(name.endswith(".safetensors") for name in sizes):
        raise InputError(f"it lacks {CONFIG} or safetensors weights, so it could not be opened")
    try:
        with _connected(url):
            paths = [Path(hf_hub_download(repository, name)) for name in sizes]
    except OSError as error:
        raise failure_to_write(error, Path(constants.HF_HUB_CACHE), sum(sizes.values())) from error
    return paths[0].parent


@contextmanager
def _connected(url: str) -> Iterator[None]:
    """Check that the hub can be reached, and put any failure to talk with it in plain words."""
    _knock(url)
    try:
        yield
    except HfHubHTTPError as error:
        raise _refusal(error.response) from error
    except _BROKEN_OFF as error:
        raise DownloadError(Reason.INTERRUPTED, "the connection broke off. Try again") from error
    except (httpx2.HTTPError, SOCKSError) as error:
        raise _unreachable(error) from error


def _knock(url: str) -> None:
    """Ask just once, since the client would keep on trying when there is no network."""
    try:
        with suppress(httpx2.ReadTimeout):  # A slow hub is worth the client's patience.
            _session().head(
                url, headers=build_hf_headers(), timeout=_SECONDS_TO_CONNECT, follow_redirects=False
            )
    # The last three come from a proxy's address or a certificate's file that makes no sense.
    except (httpx2.HTTPError, SOCKSError, httpx2.InvalidURL, ValueError, OSError) as error:
        raise _unreachable(error) from error


def _session() -> httpx2.Client:
    for name in ("all_proxy", "ALL_PROXY"):
        # GNOME writes socks://, which the client refuses unless it is told the version.
        if os.environ.get(name, "").startswith("socks://"):
            os.environ[name] = os.environ[name].replace("socks", "socks5", 1)
    # The client keeps back a whole chunk, and with its usual 10 MB a bad line would save nothing.
    constants.DOWNLOAD_CHUNK_SIZE = 2**16
    constants.HF_HUB_DISABLE_TELEMETRY = True
    session = get_session()
    session.event_hooks["response"] = [_refuse_a_login_page]
    return session


def _refuse_a_login_page(answer: httpx2.Response) -> None:
    """Stop a web page before it is saved, since it would take the place of what has come so far."""
    is_page = answer.is_success and answer.headers.get("Content-Type", "").startswith("text/html")
    if is_page or answer.status_code == HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED:
        raise DownloadError(Reason.LOGIN_PAGE, _LOGIN_PAGE)


def _unreachable(error: Exception) -> DownloadError:
    behind: BaseException | None = error
    while behind:
        # Over HTTPS, a login page gives itself away with a false certificate.
        if isinstance(behind, ssl.SSLCertVerificationError):
            return DownloadError(Reason.LOGIN_PAGE, f"{_LOGIN_PAGE} ({error})")
        behind = behind.__context__
    cause = f"Hugging Face cannot be reached. Check the network and any proxy ({error})"
    return DownloadError(Reason.NO_NETWORK, cause)


def _refusal(answer: httpx2.Response) -> DownloadError:
    # The hub gives the same answer for a private model as for one that does not exist.
    denied = answer.status_code in (401, 403, 404)
    advice = "Check the name, and HF_TOKEN if you use one" if denied else "Try again later"
    cause = f"Hugging Face answered {answer.status_code} {answer.reason_phrase}. {advice}"
    return DownloadError(Reason.REFUSED, cause)
