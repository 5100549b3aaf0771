{# One plain script, since modules do not load from file://. #}
(() => {
"use strict";
{% for part in ["lookup", "dice", "walk", "crit", "choices", "elements", "fields", "form", "stage", "play", "start"] %}
{% include "site/resolver/" ~ part ~ ".js" %}


{% endfor %}
})();
