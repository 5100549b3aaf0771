{# One plain script, since modules do not load from file://. #}
(() => {
"use strict";
const LIMITS = {{ limits | tojson }};
{% for part in ["words", "amounts", "dice", "speech", "odds", "values", "pools", "functions", "evaluate", "walk", "crit", "choices", "elements", "fields", "form", "stage", "play", "start"] %}
{% include "site/resolver/" ~ part ~ ".js" %}


{% endfor %}
})();
