import "./forecast.js";
import "./page.js";
import "./fields.js";
import "./figures.js";
import "./aiming.js";
import "./sharing.js";
import "./live.js";
import "./print.js";
