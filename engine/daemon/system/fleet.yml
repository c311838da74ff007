# An Ansible playbook for the group "kiosks". Each variable that is given turns on one job:
#   deb=FILE       installs or upgrades the package of `./dev package`
#   archive=FILE   installs a tar of `meson install --destdir`
#   config=FILE    puts a kiosk.ini in place, if it passes --check there. It is a template
#   deploy=FOLDER  updates the game that is named by `game`, with `now=yes` despite visitors.
#                  The first machine must run it for `watch` seconds before the rest get it
#   rollback=NAME  undoes that
#   message=TEXT   shows it, for `seconds`
#   lock=TEXT      locks the screens
#   unlock=yes
- name: Look after Tearless kiosks
  hosts: kiosks
  become: true
  gather_facts: false
  vars: &vars
    root: ""
    prefix: /usr/local
    socket: /run/tearless/control
    seconds: 30
    watch: 60
    tearless: "PATH={{ (root + prefix + '/bin') | quote }}:/usr/bin:/bin tearless"
    ctl: "{{ tearless }} ctl --socket {{ socket | quote }}"
    libraries: [
      procps, udev, xkb-data, libx11-data, libdrm2, libevdev2, libexif12, libexpat1,
      libfontconfig1, libfreetype6, libfribidi0, libharfbuzz0b, libinih1, libinput10, libjansson4,
      libjpeg62-turbo, libpng16-16, libseat1, libseccomp2, libunibreak1, libutf8proc2,
      libxkbcommon0, libasound2, libsndfile1, libenet7, libassimp5, libavcodec59, libavformat59,
      libavutil57, libswresample4, libswscale6, libheif1, liblcms2-2, libstb0,
    ]

  tasks:
    - name: Install the package
      when: deb is defined
      tags: packages
      block:
        - name: Refresh the lists of packages
          ansible.builtin.apt: {update_cache: true, cache_valid_time: 86400}
        - name: Copy it
          ansible.builtin.copy: {src: "{{ deb }}", dest: /var/cache/tearless.deb, mode: "644"}
        - name: Install it
          ansible.builtin.apt: {deb: /var/cache/tearless.deb}
          register: installed

    - name: Install
      when: archive is defined
      block:
        - name: Install the libraries
          ansible.builtin.apt:
            {name: "{{ libraries }}", update_cache: true, cache_valid_time: 86400}
          when: deb is not defined
          tags: packages
        - name: Unpack Tearless
          ansible.builtin.unarchive: {src: "{{ archive }}", dest: "{{ root }}/"}
          register: unpacked
        - name: Make its library known
          ansible.builtin.command: ldconfig
          when: unpacked is changed
          tags: packages
        - name: Add its user
          ansible.builtin.command: systemd-sysusers
          when: unpacked is changed
          tags: system

    - name: Configure
      when: config is defined
      block:
        - name: Make the folder
          ansible.builtin.file: {path: "{{ root }}/etc/tearless", state: directory, mode: "755"}
        # Checked where it will stay, since its paths may be relative.
        - name: Write the new configuration beside the old
          ansible.builtin.template:
            {src: "{{ config }}", dest: "{{ root }}/etc/tearless/next.ini", mode: "644"}
        - name: Check it
          ansible.builtin.shell:
            cmd: "{{ tearless }} daemon --check --config {{ root | quote }}/etc/tearless/next.ini"
          changed_when: false
        - name: Put it in place
          ansible.builtin.copy:
            {src: "{{ root }}/etc/tearless/next.ini", dest: "{{ root }}/etc/tearless/kiosk.ini",
             remote_src: true, mode: "644"}
          register: configured

    - name: Run the daemon, now and at each boot
      ansible.builtin.systemd:
        name: tearless
        enabled: true
        daemon_reload: true
        state: >-
          {{ 'restarted' if installed | default({}) is changed or unpacked | default({}) is changed
             else 'started' }}
      when: deb is defined or archive is defined or config is defined
      tags: system

    - name: Reload
      ansible.builtin.shell: {cmd: "{{ ctl }} reload"}
      when: configured | default({}) is changed

    # Not the command module, which would expand a $NAME in the text.
    - name: Show the message
      ansible.builtin.shell:
        cmd: "{{ ctl }} message --seconds {{ seconds | int }} -- {{ message | quote }}"
      when: message is defined
    - name: Lock
      ansible.builtin.shell: {cmd: "{{ ctl }} lock -- {{ lock | quote }}"}
      when: lock is defined
    - name: Unlock
      ansible.builtin.shell: {cmd: "{{ ctl }} unlock"}
      when: unlock | default(false) | bool
    - name: Roll back
      ansible.builtin.shell: {cmd: "{{ ctl }} rollback -- {{ rollback | quote }}"}
      when: rollback is defined

- name: Update a game, on one machine before the rest
  hosts: kiosks
  serial: [1, "100%"]
  become: true
  gather_facts: false
  vars: *vars

  tasks:
    - name: Update
      when: deploy is defined
      block:
        - name: Go no further unless the first machine has run it
          ansible.builtin.assert:
            that: hostvars[ansible_play_hosts_all[0]].verdict is defined
            fail_msg: The first machine is out of reach. Leave it out with --limit.
          when: inventory_hostname != ansible_play_hosts_all[0]
        - name: Make room
          ansible.builtin.tempfile: {state: directory, path: /var/tmp, prefix: tearless-}
          register: staging
        - name: Copy the folder
          ansible.builtin.copy:
            {src: "{{ deploy }}/", dest: "{{ staging.path }}/", mode: preserve, local_follow: false}
        - name: Deploy it
          ansible.builtin.shell:
            cmd: >-
              {{ ctl }} deploy {{ '--now' if now | default(false) | bool else '' }}
              -- {{ game | quote }} {{ staging.path | quote }}
          register: deployed
          changed_when: "'already' not in deployed.stdout"

        - name: Watch the first machine
          when: inventory_hostname == ansible_play_hosts_all[0]
          vars:
            kiosk: "{{ seen.stdout | from_json }}"
            mine: "{{ kiosk.games[(kiosk.games | map(attribute='name') | map('lower') | list).index(game | lower)] }}"
          block:
            - name: Wait for its visitor to leave
              ansible.builtin.shell: {cmd: "{{ ctl }} status --json"}
              register: seen
              changed_when: false
              until: not mine.next_version and (not kiosk.visitor or kiosk.game == mine.name)
              retries: 360
              delay: 10
            - name: Bring the game to the front
              ansible.builtin.shell: {cmd: "{{ ctl }} run -- {{ game | quote }}"}
              when: not kiosk.visitor
            - name: Let it run
              ansible.builtin.shell: {cmd: "sleep {{ watch | int }}; {{ ctl }} status --json"}
              register: seen
              changed_when: false
            - name: Go no further if it failed
              ansible.builtin.assert:
                that: not mine.rejected_version and not mine.failing
                fail_msg: The new version keeps failing here, so the other machines do not get it.
              register: verdict
      always:
        - name: Clear the copy away
          ansible.builtin.file: {path: "{{ staging.path }}", state: absent}
          when: staging.path is defined
