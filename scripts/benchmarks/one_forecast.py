"""Times one forecast of a file, with whichever release is first on the path. Arguments: file, runs, cores."""

import sys
from pathlib import Path
from time import perf_counter, process_time

from tracker.analysis.forecast import forecast
from tracker.storage.encounter_file import load

if __name__ == "__main__":
    encounter, runs, cores = load(Path(sys.argv[1])), int(sys.argv[2]), int(sys.argv[3])
    clock = process_time if cores == 1 else perf_counter
    began = clock()
    tallies = forecast(encounter, runs, 1, cores=cores)
    next(tallies)
    first = clock() - began
    *_, tally = tallies
    print(tally.attacks / (clock() - began), first)
