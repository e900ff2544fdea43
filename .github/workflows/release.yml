name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux at hand: a build runs only where the C library is at least as new.
          - { os: ubuntu-22.04, files: "dist/*.deb\ndist/*.pack" }
          - { os: windows-2022, files: dist/*-setup.exe }
          - { os: macos-15, files: dist/*.dmg }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python installer/build

      - name: Install the .deb and use it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes ./dist/*.deb xvfb
          xvfb-run python installer/smoke.py /usr/bin/altsmith dist/*.pack

      - name: Run the Windows installer, use the app, and uninstall it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $app = "$env:LOCALAPPDATA\Programs\Altsmith"
          $menu = 'HKCU:\Software\Classes\SystemFileAssociations\.jpg\shell\Altsmith\command'
          $quietly = '/VERYSILENT', '/SUPPRESSMSGBOXES'
          Start-Process -Wait (Get-Item dist\*-setup.exe).FullName $quietly
          if (-not (Test-Path $menu)) { throw "Explorer's menu lacks Altsmith" }
          python installer\smoke.py "$app\altsmith.exe" (Get-Item dist\*.pack).FullName --window "$app\altsmith-window.exe"
          if ($LASTEXITCODE) { throw 'The smoke test failed' }
          $work = New-Item -Force "$env:LOCALAPPDATA\altsmith\workspace.sqlite"
          Start-Process -Wait "$app\unins000.exe" $quietly
          if (Test-Path $menu) { throw "Uninstalling left Explorer's menu" }
          if (-not (Test-Path $work)) { throw 'Uninstalling removed the workspace' }

      - name: Copy the app from the disk image and use it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -mountpoint "$RUNNER_TEMP/image" dist/*.dmg
          ditto "$RUNNER_TEMP/image/Altsmith.app" /Applications/Altsmith.app
          codesign --verify --deep --strict /Applications/Altsmith.app
          python installer/smoke.py /Applications/Altsmith.app/Contents/MacOS/altsmith dist/*.pack

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: ${{ matrix.files }}
          compression-level: 0
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: ls "altsmith-${GITHUB_REF_NAME#v}.pack"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum altsmith* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes altsmith* SHA256SUMS
