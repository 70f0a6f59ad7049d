// A water's surface is rings round the eye, one strip each. Foam is a quad for each patch.

uniform vec4 trains[TRAINS];  // wave vector, phase under the eye, amplitude
uniform vec4 surface;         // mean height over the eye, growth of the rings; first sector, of all
#ifdef FOAM
uniform vec4 patches[2 * PATCHES];  // centre, half length as a vector; half width, opacity
#endif

out vec3 eye_offset;
out vec4 shape;  // slope; of foam, the place in its patch, and its opacity

void main() {
#if defined(TINT)
    eye_offset = vec3(0.0);
    shape = vec4(0.0);
    gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0.0, 1.0);
#else
#ifdef FOAM
    vec4 place = patches[2 * gl_InstanceID], size = patches[2 * gl_InstanceID + 1];
    vec2 corner = corner_of(gl_VertexID);
    vec2 point = place.xy + place.zw * corner.x + normalize(vec2(-place.w, place.z)) * size.x * corner.y;
#else
    int ring = gl_InstanceID + (gl_VertexID & 1);
    float angle = 6.2831853 * float((gl_VertexID / 2 + int(surface.z)) % int(surface.w)) / surface.w;
    vec2 point = vec2(cos(angle), sin(angle)) * (ring == 0 ? 0.0 : pow(surface.y, float(ring - 1)));
#endif
    float height = surface.x, cell = length(point) * (surface.y - 1.0);
    vec2 slope = vec2(0.0);
    for (int index = 0; index < TRAINS; index++) {
        vec4 train = trains[index];
        // Far off, the rings are too wide to show a wave, and it fades out.
        float amplitude = train.w * smoothstep(3.0, 1.5, cell * length(train.xy));
        float phase = dot(train.xy, point) + train.z;
        height += amplitude * sin(phase);
        slope += train.xy * (amplitude * cos(phase));
    }
    eye_offset = vec3(point, height);
#ifdef FOAM
    shape = vec4(corner, size.y, 0.0);
    gl_Position = projection * vec4(0.985 * eye_offset, 1.0);  // Nearer, to lie on the surface.
#else
    shape = vec4(slope, 0.0, 0.0);
    gl_Position = projection * vec4(eye_offset, 1.0);
#endif
#endif
}
