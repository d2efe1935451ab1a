"""Wayland's own way to keep a screen lit, which Qt does not offer: `idle-inhibit-unstable-v1`.

Compositors such as sway and cage have no desktop to ask. The two requests go through the library
and the connection that Qt already has open.
"""

import ctypes
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_uint32, c_void_p

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QNativeInterface
from PySide6.QtWidgets import QWidget

GET_REGISTRY, BIND, CREATE_INHIBITOR, DESTROY = 1, 0, 1, 0  # requests, as the protocols number them
VERSION, THEN_FREE = 1, 1


class _Message(Structure):
    _fields_ = ("name", c_char_p), ("signature", c_char_p), ("types", POINTER(c_void_p))


class _Interface(Structure):
    _fields_ = (
        ("name", c_char_p), ("version", c_int),
        ("request_count", c_int), ("requests", POINTER(_Message)),
        ("event_count", c_int), ("events", c_void_p),
    )  # fmt: skip


def _interface(name: bytes, *requests: tuple[bytes, bytes]) -> _Interface:
    messages = (_Message(*request, (c_void_p * 2)()) for request in requests)
    return _Interface(name, VERSION, len(requests), (_Message * len(requests))(*messages))


_MANAGER = _interface(
    b"zwp_idle_inhibit_manager_v1", (b"destroy", b""), (b"create_inhibitor", b"no")
)
_INHIBITOR = _interface(b"zwp_idle_inhibitor_v1", (b"destroy", b""))
_Announced = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_uint32, c_char_p, c_uint32)


class IdleInhibitor(QObject):
    """The screen stays lit while `window` is on it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        native = application.nativeInterface()
        assert isinstance(native, QNativeInterface.QWaylandApplication)
        self._window, self._display = window, c_void_p(native.display())
        self._wayland = ctypes.CDLL("libwayland-client.so.0")
        self._wayland.wl_proxy_marshal_flags.restype = c_void_p
        self._wayland.wl_display_create_queue.restype = c_void_p
        self._manager, self._inhibitor = self._find_manager(), c_void_p()
        if self._manager:
            window.installEventFilter(self)
            self._renew()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # it may have been shown on a new surface
            self._renew()
        return False

    def _make(
        self, maker: c_void_p, request: int, kind: _Interface, *arguments: object
    ) -> c_void_p:
        send = self._wayland.wl_proxy_marshal_flags
        return c_void_p(send(maker, request, byref(kind), VERSION, 0, *arguments))

    def _find_manager(self) -> c_void_p:
        wayland, offered = self._wayland, {}

        def note(_: int, __: int, number: int, interface: bytes, ___: int) -> None:
            offered[interface] = number

        # The answers come on a queue of our own, so that none of Qt's events is handled here.
        queue = c_void_p(wayland.wl_display_create_queue(self._display))
        wayland.wl_proxy_create_wrapper.restype = c_void_p
        display = c_void_p(wayland.wl_proxy_create_wrapper(self._display))
        wayland.wl_proxy_set_queue(display, queue)
        kind = _Interface.in_dll(wayland, "wl_registry_interface")
        registry = self._make(display, GET_REGISTRY, kind, None)
        wayland.wl_proxy_wrapper_destroy(display)
        self._listener = (_Announced * 2)(_Announced(note), _Announced(lambda *_: None))
        wayland.wl_proxy_add_listener(registry, self._listener, None)
        wayland.wl_display_roundtrip_queue(self._display, queue)
        manager, name = c_void_p(), _MANAGER.name
        if name in offered:
            manager = self._make(registry, BIND, _MANAGER, offered[name], name, VERSION, None)
        wayland.wl_proxy_destroy(registry)
        return manager

    def _renew(self) -> None:
        if self._inhibitor:
            self._wayland.wl_proxy_marshal_flags(self._inhibitor, DESTROY, None, VERSION, THEN_FREE)
        handle = self._window.windowHandle()
        surface = c_void_p(handle.winId() if handle and handle.isVisible() else None)
        self._inhibitor = surface and self._make(
            self._manager, CREATE_INHIBITOR, _INHIBITOR, None, surface
        )
        self._wayland.wl_display_flush(self._display)
