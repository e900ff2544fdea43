import threading

from PySide6.QtCore import QObject

from altsmith.gui.operations import Operations
from altsmith.workspace import model_jobs


def test_a_result_from_a_workers_thread_is_handled_on_the_interface_thread(application, qtbot):
    class ThreadedWorker:
        def submit(self, job, listener):
            thread = threading.Thread(target=listener, args=("done", "A dog."))
            thread.start()
            thread.join()
            return 0

    parent, handled = QObject(), []
    operations = Operations(ThreadedWorker(), handled.append, parent)
    operations.run(model_jobs.check_installed, lambda text: handled.append((text, threading.current_thread())))
    qtbot.waitUntil(lambda: bool(handled))
    assert handled == [("A dog.", threading.main_thread())]
