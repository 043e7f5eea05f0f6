"""Following a mistake through: the model's part stands in for a student's faulty one.

model.py      the way in
solution.py   the model solution, cut into parts
work.py       what the student has written of those parts
stand_ins.py  the student's program with some of the model's parts in it
graft.py      puts them in place, in the worker
suspects.py   which parts to try first, and which function a cure points to
inquiry.py    level by level: the cures, and the tests that they earn
spans.py      the higher tests whose work a part does; mutants.py, how that is found
"""
