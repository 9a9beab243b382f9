"""The contract with Streamlit. When a new release passes this and the browser tests, allow it."""

import ast
import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from streamlit import net_util
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime, RuntimeConfig, scriptrunner
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from id3core.paths import APP, SITE
from pages.server import memory, streamlit_internals

PUBLIC = {"streamlit", "streamlit.typing", "streamlit.delta_generator"}


class Client:
    client_context = None

    def __init__(self):
        self.messages, self.heard = [], asyncio.Event()

    def write_forward_msg(self, message):
        self.messages.append(message)
        self.heard.set()


def test_no_other_page_file_imports_a_private_name():
    for file in {APP, *(SITE / "pages").rglob("*.py")}:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) else []
            assert {name for name in names if name.startswith("streamlit")} <= PUBLIC, file


def test_each_private_name_still_does_its_job(monkeypatch):
    monkeypatch.setattr(streamlit_internals, "lost", set())
    monkeypatch.setattr(Runtime, "_instance", None)
    monkeypatch.setattr(net_util, "get_external_ip", lambda: "asked")
    assert streamlit_internals.runtime() is None
    streamlit_internals.never_ask_for_own_address()
    assert net_util.get_external_ip() is None

    uploads = MemoryUploadedFileManager("/upload")
    uploads.add_file("session", UploadedFileRec("file", "a.csv", "text/csv", b"a"))
    context = SimpleNamespace(uploaded_file_mgr=uploads, session_id="session")
    assert set(vars(context)) <= set(scriptrunner.ScriptRunContext.__annotations__)
    monkeypatch.setattr(scriptrunner, "get_script_run_ctx", lambda: context)
    streamlit_internals.drop_upload("file")
    assert uploads.get_files("session", ["file"]) == []

    async def serve():
        storage, expired = MemorySessionStorage(), []
        monkeypatch.setattr(type(storage._cache), "expire", lambda *_: expired.append(True))
        media = MemoryMediaFileStorage("/media")
        runtime = Runtime(RuntimeConfig(str(APP), media, uploads, session_storage=storage))
        await runtime.start()
        assert streamlit_internals.runtime() is runtime
        expired.clear()
        streamlit_internals.drop_expired_sessions()
        await asyncio.sleep(0)
        assert expired

        early, idle, late = Client(), Client(), Client()
        ids = [runtime.connect_session(client, {}) for client in (early, idle)]
        streamlit_internals.skip_idle_sessions()
        await asyncio.sleep(0)
        ids.append(runtime.connect_session(late, {}))
        manager, news = runtime._session_mgr, ForwardMsg(page_info_changed={"query_string": "a"})
        manager.list_active_sessions()  # each is flushed once, as it is first heard of
        for client, session_id in ((early, ids[0]), (late, ids[2])):
            manager.get_session_info(session_id).session._enqueue_forward_msg(news)
            await asyncio.wait_for(client.heard.wait(), 30)
        assert [client.messages for client in (early, idle, late)] == [[news], [], [news]]
        assert manager.list_active_sessions() == [] and len(manager.list_sessions()) == 3
        runtime.stop()
        await runtime.stopped

    with ThreadPoolExecutor(1) as thread:  # Playwright may have left a loop running in this one
        thread.submit(asyncio.run, serve()).result()
    assert not streamlit_internals.lost


def test_losing_a_name_stops_neither_uploads_nor_collection(monkeypatch, caplog):
    collected = []
    monkeypatch.setattr(streamlit_internals, "lost", set())
    monkeypatch.setattr(streamlit_internals, "runtime", object)
    monkeypatch.delattr(scriptrunner, "get_script_run_ctx")
    monkeypatch.setattr(memory.gc, "collect", lambda: collected.append(True))
    for _ in range(2):
        streamlit_internals.drop_upload("file")
        memory.collect()
    assert len(collected) == 2 and caplog.text.count("ID3 Lab does without") == 2
