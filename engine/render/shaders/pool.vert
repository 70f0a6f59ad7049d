// A light's pool: a rectangle of the light map that holds all the ground that it reaches.

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 axis;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 extras;  // height, flare, exact

flat out mat3x4 light;
out vec3 point;  // From the light.
flat out float top;

void main() {
    vec2 corner = corner_of(gl_VertexID), along = vec2(1.0, 0.0), offset = corner;
    float level = length(axis.xy);
    if (axis.w > 0.0 && level > 0.95) {  // A beam along the ground lights nothing behind it.
        along = axis.xy / level;
        offset = vec2(0.5 + 0.5 * corner.x, corner.y * min(sqrt(1.0 - axis.w * axis.w) + 0.1, 1.0));
    }
    point = vec3(place.w * (along * offset.x + vec2(-along.y, along.x) * offset.y), -extras.x);
    light = mat3x4(vec4(0.0, 0.0, 0.0, place.w), axis, vec4(colour.rgb, colour.a * (1.0 - extras.z)));
    top = place.z - light_map_place.z;
    gl_Position = vec4((place.xy + point.xy - light_map_place.xy) * light_map_place.w, 0.0, 1.0);
}
