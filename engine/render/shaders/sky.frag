in vec3 direction;
out vec4 frag_colour;

#if STARRY
// A star at a random place in some cells of a cubic grid round the eye.
vec3 stars(vec3 ray) {
    const float CELLS = 45.0;
    vec3 cell = floor(ray * CELLS);
    float chance = hash(cell);
    vec3 centre = cell + 0.3 + 0.4 * fract(chance * vec3(17.0, 131.0, 719.0));
    float gap = length(normalize(centre) - ray) / max(1.1 * pixel, 0.0016);
    float size = fract(chance * 53.0);
    float light = max(1.0 - gap, 0.0) * (0.04 + 0.8 * pow(size, 6.0)) * step(chance, 0.16);
    return light * mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.75), fract(chance * 97.0));
}

// A full moon with its seas, in a halo.
vec3 moon(vec3 apart) {
    const float RADIUS = 0.035;
    vec3 face = apart / RADIUS;
    float gap = length(face), disc = clamp((1.0 - gap) * RADIUS / pixel, 0.0, 1.0);
    float seas = smoothstep(0.0, 1.2, sin(4.0 * face.x + 3.0 * face.z) + sin(5.0 * face.y - 3.0 * face.z + 1.0));
    return mix(vec3(0.05, 0.06, 0.09) / (gap * gap + 0.3), vec3(0.9, 0.9, 0.8) * (1.0 - 0.25 * seas), disc);
}
#endif

void main() {
    vec3 ray = normalize(direction);
    vec3 apart = ray - SUN;
    float shown = clamp(ray.z * 12.0, 0.0, 1.0) * CLEARNESS;
#if STARRY
    vec3 bodies = stars(ray) * min(3.0 * ray.z, 1.0) + moon(apart);
#else
    vec3 bodies = SUNLIGHT * (0.0007 / (dot(apart, apart) + 0.0001));
#endif
    frag_colour = vec4(sqrt(sky_colour(ray) + bodies * shown), 1.0);
}
