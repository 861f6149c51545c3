import subprocess
import sys


def test_the_manager_and_storage_load_no_discord():
    """import-linter does not follow the import of a module's parent packages, as Python does."""
    code = "import sys, bot.matches.manager, bot.storage.store; print('discord' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
