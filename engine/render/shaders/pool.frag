flat in mat3x4 light;
in vec3 point;
flat in float top;
out vec4 frag_colour;

void main() {
    vec3 lit = sqrt(shine(light, point, vec3(0.0, 0.0, 1.0)) / LIGHT_MAP_RANGE);
    // Its top is a dome, so that no edge shows where the pool of a lower light takes over.
    float rim = dot(point.xy, point.xy) / (light[0].w * light[0].w);
    float height = top + 2.0 - rim * rim * (2.0 - point.z);
    frag_colour = vec4(lit, lit == vec3(0.0) ? 0.0 : 0.5 + height / 255.0);
}
