"""The Python side of the one-file page. It runs in Pyodide, with no thread and no process.

calls.py     how the page's script calls a function here
host.py      what the script offers in return
judge.py     the Judge, with its examiner in this interpreter
workers.py   its workers, which take turns in a second interpreter
guest.py     what runs in that one; shell.py, for the console; lesson_shell.py, for a lesson
checking.py, opening.py, console.py, lessons.py, playing.py   what the page asks for
"""
