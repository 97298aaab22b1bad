// The tests share one browser and one folder, so they run in one process.

import "./replay_tests.js";
import "./map_tests.js";
